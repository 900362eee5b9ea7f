package mel

import (
	"math"
	"math/bits"
	"math/cmplx"
)

const (
	transformSize = 512
	half          = transformSize / 2
)

// transform is a Fourier transform of this one size. gonum's general one cost as much as the whole backbone.
type transform struct {
	turns [half]complex128
	// packed holds pairs of real samples as complex ones, and then their transform.
	packed [half]complex128
}

func (t *transform) prepare() {
	for i := range t.turns {
		t.turns[i] = cmplx.Rect(1, -2*math.Pi*float64(i)/transformSize)
	}
}

// powers fills the squared magnitudes of the lowest bins for a tapered window, padded with zeros.
func (t *transform) powers(dst []float64, samples *[Window]int16, taper *[Window]float64) {
	z := &t.packed
	clear(z[:])
	for i := 0; i < Window; i += 2 {
		z[bits.Reverse8(uint8(i/2))] = complex(float64(samples[i])*taper[i], float64(samples[i+1])*taper[i+1])
	}
	for span := 1; span < half; span *= 2 {
		for offset := range span {
			turn := t.turns[offset*(half/span)]
			for i := offset; i < half; i += 2 * span {
				a, b := z[uint8(i)], z[uint8(i+span)]*turn
				z[uint8(i)], z[uint8(i+span)] = a+b, a-b
			}
		}
	}
	for bin := range dst {
		a, b := z[bin], cmplx.Conj(z[(half-bin)%half])
		twice := a + b - 1i*t.turns[bin]*(a-b)
		dst[bin] = (real(twice)*real(twice) + imag(twice)*imag(twice)) / 4
	}
}
