package local

import (
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
	"earshot/speech"
)

// Positions and lengths in this package count frames.
const (
	second       = 50
	frameSamples = speech.Rate / second
)

func durationOf(frames int) time.Duration { return time.Duration(frames) * time.Second / second }

func framesIn(d time.Duration) int { return int(d * second / time.Second) }

type frame struct {
	pcm    [frameSamples]int16
	level  float64 // as audio.Level
	speech bool    // includes the detector's hangover
}

// ear cuts a stream into frames and marks those with speech.
type ear struct {
	detector *vad.Detector
	next     frame
	filled   int
}

func newEar() *ear { return &ear{detector: vad.New(speech.Rate)} }

func (e *ear) listen(pcm []int16, each func(frame)) {
	for len(pcm) > 0 {
		n := copy(e.next.pcm[e.filled:], pcm)
		pcm = pcm[n:]
		e.filled += n
		if e.filled == frameSamples {
			each(e.take())
		}
	}
}

func (e *ear) take() frame {
	f := e.next
	f.level, f.speech = audio.Level(f.pcm[:]), e.detector.Push(f.pcm[:])
	e.next, e.filled = frame{}, 0
	return f
}

// flush returns the last frame, filled up with silence, and makes ready for a new stream.
func (e *ear) flush() frame {
	defer e.detector.Reset()
	return e.take()
}
