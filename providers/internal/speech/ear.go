package speech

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

// ear measures the voice in the audio that the provider has been sent.
type ear struct {
	rate  int
	voice *vad.Detector

	voiced time.Duration // in the whole call
	from   time.Duration // voiced, when the present utterance began
	last   time.Time
	peak   float64
}

func newEar(rate int) ear { return ear{rate: rate, voice: vad.New(rate)} }

// listen reports whether pcm has any voice.
func (e *ear) listen(pcm []int16) bool {
	before := e.voiced
	for frame := range slices.Chunk(pcm, e.rate/50) {
		if !e.voice.Push(frame) {
			continue
		}
		if time.Since(e.last) > straggle {
			e.peak, e.from = 0, e.voiced // an old shout or cough is no part of these words
		}
		level := audio.Level(frame)
		e.peak = max(e.peak, level)
		if level > e.peak-fainter {
			e.voiced += e.duration(len(frame))
			e.last = time.Now()
		}
	}
	return e.voiced > before
}

// forget starts afresh for the next utterance.
func (e *ear) forget() { e.from, e.peak, e.last = e.voiced, 0, time.Time{} }

func (e *ear) since(reading time.Duration) time.Duration { return e.voiced - reading }
func (e *ear) heardAny() bool                            { return e.voiced > e.from }
func (e *ear) heardWithin(d time.Duration) bool          { return e.heardAny() && time.Since(e.last) < d }

func (e *ear) duration(samples int) time.Duration {
	return time.Duration(samples) * time.Second / time.Duration(e.rate)
}
