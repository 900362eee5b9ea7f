package utterance

import (
	"slices"
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
)

const (
	// stray is the most voiced sound that need not be a word.
	stray = 120 * time.Millisecond
	// fainter is 20 dB on audio.Level's scale. Sound so far below the user's voice is breath, or what is left of an echo.
	fainter = 20.0 / 60
)

// voiceMeter measures the voice in the audio that the provider has been sent.
type voiceMeter struct {
	rate  int
	voice *vad.Detector

	voiced time.Duration // in the whole call
	from   time.Duration // voiced, when the present utterance began
	last   time.Time
	peak   float64
}

func newVoiceMeter(rate int) voiceMeter { return voiceMeter{rate: rate, voice: vad.New(rate)} }

// listen reports whether pcm has any voice.
func (m *voiceMeter) listen(pcm []int16) bool {
	before := m.voiced
	for frame := range slices.Chunk(pcm, m.rate/50) {
		if !m.voice.Push(frame) {
			continue
		}
		if time.Since(m.last) > straggle {
			m.peak, m.from = 0, m.voiced // an old shout or cough is no part of these words
		}
		level := audio.Level(frame)
		m.peak = max(m.peak, level)
		if level > m.peak-fainter {
			m.voiced += m.duration(len(frame))
			m.last = time.Now()
		}
	}
	return m.voiced > before
}

// forget starts afresh for the next utterance.
func (m *voiceMeter) forget() { m.from, m.peak, m.last = m.voiced, 0, time.Time{} }

func (m *voiceMeter) since(reading time.Duration) time.Duration { return m.voiced - reading }
func (m *voiceMeter) heardAny() bool                            { return m.voiced > m.from }
func (m *voiceMeter) heardWithin(d time.Duration) bool          { return m.heardAny() && time.Since(m.last) < d }

func (m *voiceMeter) duration(samples int) time.Duration {
	return time.Duration(samples) * time.Second / time.Duration(m.rate)
}
