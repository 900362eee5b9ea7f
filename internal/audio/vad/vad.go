// Package vad tells speech from silence and noise in a stream of samples.
//
// It listens for a voice's pitch in whatever is new in the spectrum. Steady sound, periodic or not, sinks
// into the background, so hum and fans are ignored; clicks are too short and die away too fast.
// Nothing depends on loudness or on a quiet lead-in. A whisper has no pitch and is not detected.
package vad

import (
	"math"
)

const (
	// hangoverHops of 10 ms is how long Push stays true after the last voiced sound.
	hangoverHops = 25
	// A voice must hold its pitch this many hops to start speech, and fewer to keep it going.
	onsetHops   = 6
	sustainHops = 3
	// maxPitchStep is the largest relative change of pitch from one hop to the next.
	maxPitchStep = 0.07
	// minSustain is the least share of its peak power that a voice keeps through the onset; a ringing key keeps less.
	minSustain = 0.25
)

// Detector follows one stream. It is not safe for concurrent use.
type Detector struct {
	decimator decimator
	window    [windowSize]float64
	filled    int
	analyser  analyser

	run      int // consecutive hops with a continuous pitch
	period   int
	skipped  bool // the last hop
	peak     float64
	hangover int
}

// New returns a detector for mono samples at rate, which is at least 8000.
func New(rate int) *Detector {
	return &Detector{decimator: newDecimator(rate), analyser: newAnalyser()}
}

// Reset forgets the stream so far.
func (d *Detector) Reset() {
	*d = Detector{decimator: d.decimator.reset(), analyser: d.analyser.reset()}
}

// Push takes the next samples, any number of them, and reports whether speech was present anywhere among them.
// It turns true about 0.1 s into the first vowel. It does not allocate.
func (d *Detector) Push(pcm []int16) bool {
	speech, judged := false, false
	for _, sample := range pcm {
		low, ready := d.decimator.push(float64(sample))
		if !ready {
			continue
		}
		d.window[d.filled] = low
		d.filled++
		if d.filled == windowSize {
			d.judge(d.analyser.analyse(&d.window))
			d.filled = copy(d.window[:], d.window[hopSize:])
			speech, judged = speech || d.hangover > 0, true
		}
	}
	return speech || !judged && d.hangover > 0
}

func (d *Detector) judge(period int, power float64) {
	// A short word's pitch glides, and is lost for a hop here and there. That neither ends a run nor adds to it.
	skipped := period == 0 && d.run > 1 && !d.skipped
	d.skipped = skipped
	switch {
	case skipped:
		period = d.period
	case period == 0:
		d.run, d.peak = 0, 0
	case continues(d.period, period):
		d.run, d.peak = d.run+1, max(d.peak, power)
	default:
		d.run, d.peak = 1, power
	}
	d.period = period

	needed := onsetHops
	if d.hangover > 0 {
		needed = sustainHops
		d.hangover--
	}
	if !skipped && d.run >= needed && (power >= minSustain*d.peak || d.run >= 2*onsetHops) {
		d.hangover = hangoverHops
	}
}

// continues allows for the octave errors that any pitch estimate makes.
func continues(before, now int) bool {
	ratio := float64(max(before, now)) / float64(max(1, min(before, now)))
	multiple := math.Round(ratio)
	return before > 0 && multiple <= 2 && math.Abs(ratio/multiple-1) <= maxPitchStep
}
