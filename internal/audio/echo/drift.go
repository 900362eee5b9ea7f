package echo

import (
	"math"
	"math/cmplx"
)

const (
	driftBlockFrames = 20
	// Two blocks further apart than this may differ by a whole turn of phase.
	driftMaxGapFrames = 60
	maxDrift          = 500e-6
)

// drift measures how much faster the speaker's clock runs than the microphone's. Uncorrected, 100 parts per million
// halve the decibels that the filter takes off.
type drift struct {
	*analyser
	frame  int
	excess float64 // played samples for each captured one, less one

	heard, played     []complex128
	current, previous []complex128 // the echo path's phase over two blocks of frames
	frames            int
	times, then       float64 // the sum of current's frame numbers, and the mean of previous's
	steps             int
}

func newDrift(a *analyser, frame int) *drift {
	return &drift{analyser: a, frame: frame, heard: a.newPhases(), played: a.newPhases(), current: a.newPhases(), previous: a.newPhases()}
}

// restart keeps the estimate, but compares nothing across a change of alignment.
func (d *drift) restart() {
	clear(d.current)
	clear(d.previous)
	d.frames, d.times = 0, 0
}

// observe takes a frame of echo and the aligned playback. If the alignment is slipping, the phase between them turns.
func (d *drift) observe(now int64, captured, played *spectrum, noise float64) {
	d.phases(d.heard, captured, 10*noise+silence)
	d.phases(d.played, played, audible/10)
	accumulate(d.current, d.heard, d.played, 1)
	d.times += float64(now)
	d.frames++
	if d.frames < driftBlockFrames {
		return
	}
	var turn, weight float64
	for i, bin := range d.current {
		change := bin * cmplx.Conj(d.previous[i])
		frequency := 2 * math.Pi * float64(d.low+i) / fftSize
		turn += square(change) * frequency * cmplx.Phase(change)
		weight += square(change) * frequency * frequency
	}
	middle := d.times / driftBlockFrames
	if gap := middle - d.then; weight > 0 && gap < driftMaxGapFrames {
		d.steps++
		gain := max(0.08, 2/float64(3+d.steps))
		d.excess = min(max(d.excess+gain*turn/weight/(gap*float64(d.frame)), -maxDrift), maxDrift)
	}
	d.current, d.previous, d.then = d.previous, d.current, middle
	clear(d.current)
	d.frames, d.times = 0, 0
}
