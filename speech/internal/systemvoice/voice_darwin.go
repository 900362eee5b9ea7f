package systemvoice

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/ebitengine/purego/objc"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/internal/platform/macos"
	"earshot/speech"
)

const (
	// firstBufferLimit allows for a voice that loads at its first sentence.
	firstBufferLimit = 20 * time.Second
	// nextBufferLimit ends a sentence on the versions of macOS that never send the empty last buffer.
	nextBufferLimit = time.Second
	// maxBuffers is far more than a sentence has.
	maxBuffers = 8192
)

// Voice is AVSpeechSynthesizer, which calls back on the main thread. It lasts as long as the process,
// because a synthesiser that is freed while a callback is on its way crashes.
type Voice struct {
	synthesiser macos.Object
	locales     []string
	chosen      map[string]int
}

// Open lists the installed voices.
func Open() (*Voice, error) {
	v := &Voice{}
	err := macos.Do(func() {
		macos.Framework("AVFoundation")
		voices := macos.Class("AVSpeechSynthesisVoice")
		for _, voice := range voices.Send("speechVoices").Items() {
			v.locales = append(v.locales, goString(voice.Send("language")))
		}
		v.chosen = choose(v.locales, goString(voices.Send("currentLanguageCode")))
		v.synthesiser = macos.Class("AVSpeechSynthesizer").Send("new")
	})
	return v, err
}

func goString(text macos.Object) string { return macos.Get[string](text, "UTF8String") }

// Languages are those of the installed voices.
func (v *Voice) Languages() []string { return slices.Sorted(maps.Keys(v.chosen)) }

type buffer struct {
	pcm  []int16
	rate int
}

// Say returns the sound of a sentence in one of Languages. It is never cancelled, so that the next does not find the synthesiser busy.
func (v *Voice) Say(_ context.Context, language, sentence string) ([]int16, error) {
	buffers := make(chan buffer, maxBuffers)
	receive := objc.NewBlock(func(_ objc.Block, written objc.ID) {
		select {
		case buffers <- copyOf(macos.Object(written)):
		default:
		}
	})
	defer receive.Release()
	err := macos.Do(func() {
		// This is the voice that the user has picked for the locale, and never one of the joke voices in the list.
		voice := macos.Class("AVSpeechSynthesisVoice").Send("voiceWithLanguage:", macos.String(v.locales[v.chosen[language]]))
		utterance := macos.Class("AVSpeechUtterance").Send("speechUtteranceWithString:", macos.String(sentence))
		utterance.Send("setVoice:", voice)
		v.synthesiser.Send("writeUtterance:toBufferCallback:", utterance, receive)
	})
	if err != nil {
		return nil, err
	}
	return gather(buffers)
}

func gather(buffers <-chan buffer) (pcm []int16, err error) {
	var resampler *audio.Resampler
	for limit := firstBufferLimit; ; limit = nextBufferLimit {
		var next buffer
		select {
		case next = <-buffers:
		case <-time.After(limit):
			if resampler == nil {
				return nil, notices.VoiceFailed.Err()
			}
		}
		switch {
		case len(next.pcm) == 0 && resampler == nil:
			return nil, nil
		case len(next.pcm) == 0:
			return resampler.Flush(pcm), nil
		case resampler == nil:
			resampler = audio.NewResampler(next.rate, speech.VoiceRate)
		}
		pcm = resampler.Process(pcm, next.pcm)
	}
}

// copyOf takes the first channel of an AVAudioPCMBuffer. Older voices write integers, and newer ones floats.
func copyOf(written macos.Object) buffer {
	b := buffer{
		pcm:  make([]int16, macos.Get[uint32](written, "frameLength")),
		rate: int(macos.Get[float64](written.Send("format"), "sampleRate")),
	}
	if len(b.pcm) == 0 || b.rate <= 0 {
		return buffer{}
	}
	if channels := macos.Get[unsafe.Pointer](written, "floatChannelData"); channels != nil {
		for i, sample := range unsafe.Slice(*(**float32)(channels), len(b.pcm)) {
			b.pcm[i] = audio.Clip(float64(sample) * math.MaxInt16)
		}
	} else if channels := macos.Get[unsafe.Pointer](written, "int16ChannelData"); channels != nil {
		copy(b.pcm, unsafe.Slice(*(**int16)(channels), len(b.pcm)))
	}
	return b
}
