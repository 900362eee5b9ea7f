//go:build linux

package local

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/audio/vad"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// These tests run the real whisper-server.

// mustBeClose allows for Whisper's own mistakes: one word in six.
func mustBeClose(t testing.TB, heard, said string) {
	t.Helper()
	if voice.WordErrors(said, heard) > len(voice.Words(said))/6 {
		t.Errorf("heard %q\nfor %q", heard, said)
	}
}

// synthesised runs a speech synthesiser whose last option names its output.
func synthesised(t testing.TB, program string, args ...string) []int16 {
	path := filepath.Join(t.TempDir(), "said.wav")
	desktop.Run(t, program, append(args, path)...)
	return samples(t, path)
}

func TestTextAppearsWhileTheKeyIsHeld(t *testing.T) {
	r, pcm := withWhisper(t), sentence(t, 2)
	r.dial(protocol.ModeHold)
	r.begin("hold", pcm[:5*speech.Rate/2])
	interim := r.next().(providers.Transcript)
	must.Equal(t, interim.Final, false)
	must.Contain(t, interim.Text, "rather cold")
	r.send(pcm[5*speech.Rate/2:])
	r.end()
	mustBeClose(t, r.final().Text, voice.Read(t)[2].Text)
}

// The voice starts at the first sample and ends at the last.
func TestCommandsAndTheirNegations(t *testing.T) {
	r := withWhisper(t)
	for _, vocabulary := range [][]string{nil, {"send it", "sendmail", "kubectl", "Earshot"}} {
		r.terms.Vocabulary = vocabulary
		r.dial(protocol.ModeHold)
		for _, said := range []string{"Send it.", "Don't send it yet."} {
			r.hold(said, samples(t, voice.Say(t, said)))
			must.Equal(t, r.final(), providers.Transcript{Utterance: said, Text: said, Final: true})
		}
		r.speaks(english)
	}
}

func TestAHoldOfSeveralPieces(t *testing.T) {
	r := withWhisper(t)
	r.speaks(english)
	pcm, said := reading(t, 1)
	heard := r.transcribe(slices.Concat(pcm, samples(t, voice.Say(t, "Don't send it yet."))))
	said += " don't send it yet"
	if voice.WordErrors(said, heard) > 4 {
		t.Errorf("heard %q\nfor %q", heard, said)
	}
	must.Contain(t, strings.ToLower(heard), "don't send it yet")
}

func TestHandsFreeSplitsAtPauses(t *testing.T) {
	r := withWhisper(t)
	r.speaks(english)
	r.dial(protocol.ModeHandsFree)
	gap := silence(1500 * time.Millisecond)
	r.send(gap, sentence(t, 4), gap, samples(t, voice.Say(t, "Send it.")), gap)
	var ids []string
	for range 2 {
		id := r.next().(providers.SpeechStarted).Utterance
		must.Equal[providers.Event](t, r.next(), providers.SpeechStopped{Utterance: id})
		ids = append(ids, id)
	}
	first := r.final()
	must.Equal(t, first.Utterance, ids[0])
	mustBeClose(t, first.Text, voice.Read(t)[4].Text)
	must.Equal(t, r.final(), providers.Transcript{Utterance: ids[1], Text: "Send it.", Final: true})
}

// The server judges each clip by how like silence the one before it was.
func TestWordsSurviveAnEarlierSilentClip(t *testing.T) {
	r := withWhisper(t)
	r.dial(protocol.ModeHold)
	_, err := r.engine().Recognise(t.Context(), speech.Request{PCM: silence(time.Second), Language: english, Identify: true})
	must.Code(t, err, "")
	r.hold("hold", slices.Concat(silence(time.Second/2), samples(t, voice.Say(t, "Stop listening."))))
	must.Equal(t, r.final().Text, "Stop listening.")
}

func TestNoiseYieldsNoText(t *testing.T) {
	r := withWhisper(t)
	r.speaks(english)
	r.terms.Vocabulary = []string{"kubectl", "goleak"}
	noises := voice.Noises(speech.Rate, 3)
	for _, pcm := range noises {
		must.Equal(t, r.transcribe(pcm), "")
	}
	// Nor does it if it gets past the speech detector.
	d, err := openDecoder(t.Context(), r.engines, r.options)
	must.Code(t, err, "")
	defer d.close()
	for _, name := range []string{"fan", "typing"} {
		heard, err := d.decode(t.Context(), clip{pcm: noises[name]})
		must.Code(t, err, "")
		must.Equal(t, heard.text, "")
	}
}

func TestAHoldHearsWhatTheDetectorMisses(t *testing.T) {
	r := withWhisper(t)
	r.speaks(english)
	pcm := samples(t, filepath.Join(filepath.Dir(voice.Corpus(t, "jarvis", 1)[0].Path), "014.flac"))
	must.Equal(t, vad.New(speech.Rate).Push(pcm), false)
	must.Contain(t, strings.ToLower(r.transcribe(pcm)), "jarvis")
}

func TestVocabularyBiasesTheSpelling(t *testing.T) {
	r, pcm := withWhisper(t), synthesised(t, "flite", "-voice", "rms", "-t", "Now check it with go leak.", "-o")
	r.speaks(english)
	if heard := r.transcribe(pcm); strings.Contains(strings.ToLower(heard), "goleak") {
		t.Fatalf("%q needs no vocabulary", heard)
	}
	r.terms.Vocabulary = []string{"kubectl", "goleak"}
	must.Contain(t, r.transcribe(pcm), "with goleak")
}

func TestAutoFollowsTheSpeaker(t *testing.T) {
	r := withWhisper(t)
	must.Contain(t, r.transcribe(synthesised(t, "espeak-ng", "-v", "cmn-latn-pinyin", "-s", "140", "xian1 bie2 fa1 song4", "-w")), "先别发送")
	must.Equal(t, r.transcribe(samples(t, voice.Say(t, "Send it."))), "Send it.")
}

func TestMandarinInEitherScript(t *testing.T) {
	recording := voice.Corpus(t, "background/zh-read", 1)[0]
	r, pcm := withWhisper(t), samples(t, recording.Path)
	for language, want := range map[string]string{"zh-Hans": "政策环境", "zh-Hant": "政策環境"} {
		r.speaks(language)
		must.Contain(t, r.transcribe(pcm), want)
	}
}

// With a short audio context Whisper writes this one twice.
func TestAQuietSentenceIsWrittenOnce(t *testing.T) {
	r := withWhisper(t)
	r.speaks(english)
	if heard := r.transcribe(quietened(t, voice.Corpus(t, "background/en-commands", 1)[0].Path)); heard == "" || saidTwice(heard) {
		t.Errorf("heard %q", heard)
	}
}

func quietened(t testing.TB, path string) []int16 {
	quiet := filepath.Join(t.TempDir(), "quiet.wav")
	desktop.Run(t, "sox", "-R", path, quiet, "gain", "-12", "pad", "0.2", "0.5")
	return samples(t, quiet)
}

// The voice's "Stop." creaks, and the detector finds no pitch in it.
func TestLoneAnswersAreHeardHandsFree(t *testing.T) {
	r := withWhisper(t)
	r.speaks(english)
	r.dial(protocol.ModeHandsFree)
	for _, said := range []string{"Yes.", "Okay.", "Stop."} {
		r.send(silence(time.Second), samples(t, voice.Say(t, said)), silence(time.Second))
		final := r.final()
		if !sameWords(final.Text, said) || final.Unsure {
			t.Errorf("%s: %+v", said, final)
		}
	}
}
