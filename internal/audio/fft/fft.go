// Package fft transforms real signals whose length is a power of two.
// gonum's general transform was the largest single cost of a call, and of standby.
package fft

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// Transform is of one size. It allocates nothing after New, and is not safe for concurrent use.
type Transform struct {
	turns []complex128 // e^(-2πi·k/size)
	// Pairs of real samples count as complex ones, and each pass moves them from one of these to the other.
	packed, spare []complex128
}

// New takes a power of two, from 4 up.
func New(size int) *Transform {
	if size < 4 || bits.OnesCount(uint(size)) != 1 {
		panic("fft: unsupported size")
	}
	t := &Transform{turns: make([]complex128, size*3/4), packed: make([]complex128, size/2), spare: make([]complex128, size/2)}
	for k := range t.turns {
		t.turns[k] = cmplx.Rect(1, -2*math.Pi*float64(k)/float64(size))
	}
	return t
}

// Forward fills bins, which may be fewer than all size/2+1, with the spectrum of size samples.
func (t *Transform) Forward(bins []complex128, samples []float64) {
	for i := range t.packed {
		t.packed[i] = complex(samples[2*i], samples[2*i+1])
	}
	z := t.run()
	last := len(z) - 1
	for k := range bins {
		a, b := z[k&last], cmplx.Conj(z[-k&last])
		twice := a + b - timesI(t.turns[k]*(a-b))
		bins[k] = complex(real(twice)/2, imag(twice)/2)
	}
}

// Inverse turns size/2+1 bins back into samples, which come out size times too large.
func (t *Transform) Inverse(samples []float64, bins []complex128) {
	for k := range t.packed {
		a, b := cmplx.Conj(bins[k]), bins[len(t.packed)-k]
		t.packed[k] = a + b - timesI(t.turns[k]*(a-b))
	}
	for i, pair := range t.run() {
		samples[2*i], samples[2*i+1] = real(pair), -imag(pair)
	}
}

// run is Stockham's complex transform of packed, in passes of four and perhaps a last one of two.
func (t *Transform) run() []complex128 {
	from, to := t.packed, t.spare
	quarter, stride := len(from)/4, 1
	for ; stride <= quarter; stride *= 4 {
		for at := 0; at < quarter; at += stride {
			w1, w2, w3 := t.turns[2*at], t.turns[4*at], t.turns[6*at]
			for i := at; i < at+stride; i++ {
				a, b, c, d := from[i], from[i+quarter], from[i+2*quarter], from[i+3*quarter]
				sum, difference, oddSum, oddDifference := a+c, a-c, b+d, timesI(b-d)
				out := i + 3*at
				to[out], to[out+stride] = sum+oddSum, w1*(difference-oddDifference)
				to[out+2*stride], to[out+3*stride] = w2*(sum-oddSum), w3*(difference+oddDifference)
			}
		}
		from, to = to, from
	}
	if stride < len(from) {
		for i := range stride {
			from[i], from[i+stride] = from[i]+from[i+stride], from[i]-from[i+stride]
		}
	}
	return from
}

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }
