package vad

import (
	"math"

	"earshot/internal/audio/fft"
)

const (
	analysisRate = 4000
	hopSize      = analysisRate / 100
	windowSize   = 4 * hopSize
	fftSize      = 256

	lowestHz, highestHz = 90, 1600
	firstBin            = lowestHz * fftSize / analysisRate
	bins                = highestHz*fftSize/analysisRate - firstBin

	// Pitch periods in samples: 444 Hz down to 67 Hz.
	shortestPeriod, longestPeriod = 9, 60

	// The background is each bin's least smoothed power over the last blocks × blockHops hops.
	blocks, blockHops = 4, 25
	settleHops        = 3 // the first hops are too few to be a minimum
	smoothing         = 0.12
	// quietestPower is about what rounding to 16 bits leaves in a bin.
	quietestPower = 30
	// A bin is new where it exceeds the background by newFactor, and a voice makes minNewBins of them.
	newFactor  = 10
	minNewBins = 4
	// minPeriodicity is the least normalised autocorrelation of a voice.
	minPeriodicity = 0.3
)

// analyser finds the pitch of what stands out from the background.
type analyser struct {
	fft      *fft.Transform
	taper    *[windowSize]float64
	frame    [fftSize]float64
	spectrum [fftSize/2 + 1]complex128

	hops     int
	smoothed [bins]float64
	minima   [blocks][bins]float64
}

func newAnalyser() analyser {
	taper := new([windowSize]float64)
	for i := range taper {
		taper[i] = 0.5 - 0.5*math.Cos(2*math.Pi*(float64(i)+0.5)/windowSize)
	}
	return analyser{fft: fft.New(fftSize), taper: taper}
}

func (a *analyser) reset() analyser { return analyser{fft: a.fft, taper: a.taper} }

// analyse returns the window's pitch period, or 0 if it has none, and the power of what is new in it.
func (a *analyser) analyse(window *[windowSize]float64) (period int, power float64) {
	clear(a.frame[:])
	for i, sample := range window {
		a.frame[i] = sample * a.taper[i]
	}
	a.fft.Forward(a.spectrum[:firstBin+bins], a.frame[:])

	clear(a.spectrum[:firstBin])
	newBins := 0
	for bin := range bins {
		value := &a.spectrum[firstBin+bin]
		now := real(*value)*real(*value) + imag(*value)*imag(*value)
		background := a.background(bin, now)
		if now > newFactor*background {
			newBins++
		}
		excess := max(0, now-background)
		power += excess
		// Magnitudes, not powers, so that one resonance cannot pass for a row of harmonics.
		*value = complex(math.Sqrt(excess), 0)
	}
	a.hops++
	if newBins < minNewBins {
		return 0, power
	}
	a.fft.Inverse(a.frame[:], a.spectrum[:])
	return strongestPeriod(a.frame[:]), power
}

// background takes in a bin's power and returns its steady level.
func (a *analyser) background(bin int, power float64) float64 {
	smoothed := &a.smoothed[bin]
	*smoothed += (power - *smoothed) * max(smoothing, 1/float64(a.hops+1))
	least := &a.minima[a.hops/blockHops%blocks][bin]
	if a.hops%blockHops == 0 || a.hops < settleHops || *smoothed < *least {
		*least = *smoothed
	}
	level := *least
	for block := range min(blocks, a.hops/blockHops+1) {
		level = min(level, a.minima[block][bin])
	}
	return max(level, quietestPower)
}

func strongestPeriod(correlation []float64) (period int) {
	best := minPeriodicity * correlation[0]
	for lag := shortestPeriod; lag <= longestPeriod; lag++ {
		// The taper weakens long lags.
		value := correlation[lag] * (1 + 0.5*float64(lag*lag)/(longestPeriod*longestPeriod))
		if value > best && correlation[lag] >= max(correlation[lag-1], correlation[lag+1]) {
			best, period = value, lag
		}
	}
	return period
}
