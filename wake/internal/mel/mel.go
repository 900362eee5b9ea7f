// Package mel is the front end: it turns samples into the band energies that the backbone was trained on.
package mel

import (
	"math"

	"earshot/internal/audio/fft"
)

// The shape of the analysis.
const (
	Rate   = 16000
	Hop    = 160 // samples from one frame to the next
	Window = 400 // samples that a frame covers
	Bands  = 32

	lowestHz      = 60
	highestHz     = 3800
	transformSize = 512
)

// Frame is the energy in each band, for samples at their int16 scale. The frames of two sounds add up to about that of their mixture.
type Frame [Bands]float32

// Total is the energy of all bands.
func (f *Frame) Total() (sum float32) {
	for _, energy := range f {
		sum += energy
	}
	return sum
}

type filter struct {
	firstBin int
	weights  []float64
}

// Analyser follows one stream, which it takes to begin after silence.
type Analyser struct {
	transform *fft.Transform
	taper     [Window]float64
	filters   [Bands]filter

	samples [Window]int16
	missing int // samples until the next frame
	tapered [transformSize]float64
	bins    [highestHz*transformSize/Rate + 1]complex128
}

// NewAnalyser returns an analyser at the start of a stream.
func NewAnalyser() *Analyser {
	a := &Analyser{transform: fft.New(transformSize), missing: Hop}
	for i := range a.taper {
		a.taper[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/Window)
	}
	for band := range a.filters {
		low, centre, high := Hertz(float64(band-1)), Hertz(float64(band)), Hertz(float64(band+1))
		const binHz = float64(Rate) / transformSize
		f := filter{firstBin: int(low/binHz) + 1}
		for hz := float64(f.firstBin) * binHz; hz < high; hz += binHz {
			f.weights = append(f.weights, min((hz-low)/(centre-low), (high-hz)/(high-centre))*2/(high-low))
		}
		a.filters[band] = f
	}
	return a
}

// Reset starts a new stream.
func (a *Analyser) Reset() { a.samples, a.missing = [Window]int16{}, Hop }

// Push takes samples up to the end of the next frame and returns the rest. If it got that far, it fills frame.
func (a *Analyser) Push(pcm []int16, frame *Frame) (rest []int16, filled bool) {
	taken := copy(a.samples[Window-a.missing:], pcm)
	a.missing -= taken
	if a.missing > 0 {
		return nil, false
	}
	for i, sample := range &a.samples {
		a.tapered[i] = float64(sample) * a.taper[i]
	}
	a.transform.Forward(a.bins[:], a.tapered[:])
	for band, f := range &a.filters {
		energy := 0.0
		for i, weight := range f.weights {
			bin := a.bins[f.firstBin+i]
			energy += weight * (real(bin)*real(bin) + imag(bin)*imag(bin))
		}
		frame[band] = float32(energy)
	}
	copy(a.samples[:], a.samples[Hop:])
	a.missing = Hop
	return pcm[taken:], true
}

// Frames analyses a whole recording. Frame i ends with sample (i+1)·Hop.
func Frames(pcm []int16) []Frame {
	analyser, frames := NewAnalyser(), make([]Frame, len(pcm)/Hop)
	for i := range frames {
		pcm, _ = analyser.Push(pcm, &frames[i])
	}
	return frames
}
