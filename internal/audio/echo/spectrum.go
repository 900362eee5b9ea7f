package echo

import (
	"math"

	"earshot/internal/audio/fft"
)

const (
	fftSize = 1024 // holds two frames at either rate
	bands   = 20
	// Delay is judged where speech is strong and a small speaker works.
	lowestPhaseHertz, highestPhaseHertz = 200, 4000
)

var bandEdgesHertz = [bands + 1]int{
	100, 250, 400, 550, 700, 850, 1000, 1200, 1400, 1600, 1850, 2100, 2400, 2750, 3100, 3500, 4000, 4600, 5300, 6200, 7400,
}

// powers is a signal's mean square in each band. Full scale is 1.
type powers [bands]float64

func (p *powers) total() (sum float64) {
	for _, power := range p {
		sum += power
	}
	return sum
}

// spectrum describes the last two frames of a signal.
type spectrum struct {
	samples []float64
	bins    []complex128
	power   powers
}

// analyser makes spectra at one rate.
type analyser struct {
	fft       *fft.Transform
	window    []float64
	padded    []float64
	edges     [bands + 1]int // in bins
	low, high int            // the bins whose phase is used
}

func newAnalyser(rate, frame int) *analyser {
	a := &analyser{
		fft: fft.New(fftSize), window: make([]float64, 2*frame), padded: make([]float64, fftSize),
		low: lowestPhaseHertz * fftSize / rate, high: highestPhaseHertz * fftSize / rate,
	}
	// A Hann window, scaled so that the bins' squares add up to the mean square.
	scale := math.Sqrt(2/(fftSize*0.375*float64(len(a.window)))) / (1 << 15)
	for i := range a.window {
		a.window[i] = scale * (1 - math.Cos(2*math.Pi*(float64(i)+0.5)/float64(len(a.window)))) / 2
	}
	for band, hertz := range bandEdgesHertz {
		a.edges[band] = hertz * fftSize / rate
	}
	return a
}

func (a *analyser) newSpectrum() *spectrum {
	return &spectrum{samples: make([]float64, len(a.window)), bins: make([]complex128, fftSize/2+1)}
}

// push moves s on by one frame.
func (a *analyser) push(s *spectrum, frame []int16) {
	kept := copy(s.samples, s.samples[len(frame):])
	for i, sample := range frame {
		s.samples[kept+i] = float64(sample)
	}
	a.transform(s)
}

func (a *analyser) transform(s *spectrum) {
	for i, weight := range a.window {
		a.padded[i] = weight * s.samples[i]
	}
	a.fft.Forward(s.bins, a.padded)
	for band := range s.power {
		s.power[band] = 0
		for _, bin := range s.bins[a.edges[band]:a.edges[band+1]] {
			s.power[band] += square(bin)
		}
	}
}

func (a *analyser) newPhases() []complex128 { return make([]complex128, a.high-a.low) }

// phases gives every audible bin the same weight, so that neither loudness nor timbre sways a comparison.
// It returns their sum of squares.
func (a *analyser) phases(dst []complex128, s *spectrum, quiet float64) (weight float64) {
	quiet /= float64(len(dst))
	for i, bin := range s.bins[a.low:a.high] {
		scale := 1 / math.Sqrt(square(bin)+quiet)
		dst[i] = complex(real(bin)*scale, imag(bin)*scale)
		weight += square(dst[i])
	}
	return weight
}

func square(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// accumulate fades sum and adds a times the conjugate of b. It returns the new sum's squared length.
func accumulate(sum, a, b []complex128, keep float64) (power float64) {
	a, b = a[:len(sum)], b[:len(sum)]
	for i, old := range sum {
		sum[i] = complex(keep*real(old), keep*imag(old)) + a[i]*complex(real(b[i]), -imag(b[i]))
		power += square(sum[i])
	}
	return power
}

// notch is the high-pass filter that speexdsp puts on what it is given. Taking its output from ours leaves
// exactly the echo that it predicted.
type notch struct{ radius, first, second float64 }

func newNotch(rate int) notch {
	if rate < 24000 {
		return notch{radius: 0.982}
	}
	return notch{radius: 0.992}
}

func (n *notch) next(sample float64) float64 {
	out := n.first + sample
	n.first = n.second + 2*(n.radius*out-sample)
	n.second = sample - (n.radius*n.radius+0.7*(1-n.radius)*(1-n.radius))*out + 1e-20 // keeps silence from going denormal
	return n.radius * out
}
