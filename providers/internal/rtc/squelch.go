package rtc

import "earshot/internal/audio"

const (
	// audible is -54 dBFS on audio.Level's scale.
	audible = 0.1
	// hangover is the quiet, in samples, that still belongs to the sound before it.
	hangover = Rate / 10
	// blockSize is how many samples are allocated at once for listeners to keep.
	blockSize = Rate
)

// Audible reports whether pcm has any sound. A listener gets some that has none at the end of each stretch of speech.
func Audible(pcm []int16) bool { return audio.Level(pcm) > audible }

// squelch keeps the silence of a track that never stops away from the speaker, which would otherwise count as
// talking all the time. The track runs in real time, so a pause left out is still a pause. Each stretch of
// speech is led by the quiet frame before it, which keeps a soft start and gives playback a cushion against jitter.
type squelch struct {
	hear  func([]int16)
	quiet int // samples since the last sound
	lead  []int16
	block []int16
}

func newSquelch(hear func([]int16)) *squelch { return &squelch{hear: hear, quiet: hangover} }

func (s *squelch) push(pcm []int16) {
	switch {
	case len(pcm) == 0:
		return
	case Audible(pcm):
		s.quiet = 0
	case s.quiet < hangover:
		s.quiet += len(pcm)
	default:
		s.lead = append(s.lead[:0], pcm...)
		return
	}
	size := len(s.lead) + len(pcm)
	if len(s.block) < size {
		s.block = make([]int16, blockSize)
	}
	speech := append(append(s.block[:0:size], s.lead...), pcm...)
	s.lead, s.block = s.lead[:0], s.block[size:]
	s.hear(speech)
}
