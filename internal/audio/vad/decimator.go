package vad

import "math"

// decimator brings a stream down to about analysisRate: a Butterworth low-pass, then the mean of each group.
type decimator struct {
	factor     int
	b0, a1, a2 float64

	s1, s2, sum float64
	count       int
}

func newDecimator(rate int) decimator {
	k := math.Tan(math.Pi * highestHz / float64(rate))
	norm := 1 / (1 + math.Sqrt2*k + k*k)
	return decimator{
		factor: (rate + analysisRate/2) / analysisRate,
		b0:     k * k * norm,
		a1:     2 * (k*k - 1) * norm,
		a2:     (1 - math.Sqrt2*k + k*k) * norm,
	}
}

func (d *decimator) reset() decimator {
	return decimator{factor: d.factor, b0: d.b0, a1: d.a1, a2: d.a2}
}

func (d *decimator) push(x float64) (low float64, ready bool) {
	x = d.b0 * (x + 1e-9) // the offset keeps digital silence out of slow denormal arithmetic
	y := x + d.s1
	d.s1, d.s2 = 2*x-d.a1*y+d.s2, x-d.a2*y
	d.sum += y
	d.count++
	if d.count < d.factor {
		return 0, false
	}
	low = d.sum / float64(d.factor)
	d.sum, d.count = 0, 0
	return low, true
}
