package fft

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithTheDefinitionAndComesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 4; size <= 1024; size *= 2 {
		samples, bins, back := make([]float64, size), make([]complex128, size/2+1), make([]float64, size)
		for i := range samples {
			samples[i] = random.NormFloat64()
		}
		transform := New(size)
		transform.Forward(bins, samples)
		for k, got := range bins {
			var want complex128
			for i, sample := range samples {
				want += cmplx.Rect(sample, -2*math.Pi*float64(i*k)/float64(size))
			}
			if !(cmplx.Abs(got-want) < 1e-9) {
				t.Fatalf("size %d: bin %d is %v, want %v", size, k, got, want)
			}
		}
		transform.Inverse(back, bins)
		for i, got := range back {
			if !(math.Abs(got/float64(size)-samples[i]) < 1e-9) {
				t.Fatalf("size %d: sample %d came back as %v, want %v", size, i, got/float64(size), samples[i])
			}
		}
	}
}

func BenchmarkForward(b *testing.B) {
	transform, bins, samples := New(1024), make([]complex128, 513), make([]float64, 1024)
	for b.Loop() {
		transform.Forward(bins, samples)
	}
}
