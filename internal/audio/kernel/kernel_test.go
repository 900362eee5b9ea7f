package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(count int, seed uint64) []float32 {
	source, values := rand.New(rand.NewPCG(seed, 0)), make([]float32, count)
	for i := range values {
		values[i] = float32(source.NormFloat64())
	}
	return values
}

func near(t *testing.T, name string, got, want []float32) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) < 1e-3) {
			t.Fatalf("%s: value %d is %v, want %v", name, i, got[i], want[i])
		}
	}
}

// Apply uses the kernel chosen for this processor, so with AVX2 this holds both to the definition, and so to each other.
func TestBothKernelsMultiply(t *testing.T) {
	for _, c := range []struct {
		taps, depth, outputs, positions int
		activation                      Activation
	}{{1, 1, 24, 1, Linear}, {3, 3, 24, 7, Activation{0.2, -0.4}}, {3, 96, 96, 4, Activation{0.2, -0.4}}, {1, 145, 72, 9, Linear}} {
		inputs, stride := c.taps*c.depth, c.depth+5
		weights, bias, src := random(inputs*c.outputs, 1), random(c.outputs, 2), random(c.positions+c.taps*stride, 3)
		matrix := NewMatrix(c.taps, c.depth, c.outputs, func(output, input int) float32 { return weights[output*inputs+input] }, bias, c.activation)
		tiles := Tiles(c.positions, func(position int) (from, to int) { return position, position * (c.outputs + 1) })

		want := make([]float32, c.positions*(c.outputs+1)) // the gap after each position must stay zero
		for position := range c.positions {
			for output, sum := range bias {
				for input := range inputs {
					sum += weights[output*inputs+input] * src[position+input/c.depth*stride+input%c.depth]
				}
				want[position*(c.outputs+1)+output] = max(sum, sum*c.activation.Slope, c.activation.Floor)
			}
		}
		chosen, portable := make([]float32, len(want)), make([]float32, len(want))
		matrix.Apply(chosen, src, stride, tiles...)
		for _, tile := range tiles {
			for panel := range c.outputs / Panel {
				multiplyPortable(portable[panel*Panel:], src, matrix.panels[panel*Panel*(inputs+1):], &tile, c.taps, c.depth, stride, c.activation)
			}
		}
		near(t, "chosen", chosen, want)
		near(t, "portable", portable, want)
	}
}

func TestVectorKernelsAgree(t *testing.T) {
	for _, length := range []int{8, 24, 32, 40, 96, 1536} {
		a, b := random(length, 1), random(length, 2)
		near(t, "dot", []float32{Dot(a, b)}, []float32{dotPortable(a, b)})

		got, want := slices.Clone(a), slices.Clone(a)
		AddScaled(got, b, -0.3)
		addScaledPortable(want, b, -0.3)
		near(t, "add scaled", got, want)

		Max(got, a, b)
		maxPortable(want, a, b)
		near(t, "max", got, want)
	}
}

func TestTileOutOfBoundsPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Fatal("the kernel read past its input")
		}
	}()
	matrix := NewMatrix(2, 8, Panel, func(int, int) float32 { return 1 }, nil, Linear)
	matrix.Apply(make([]float32, Panel), make([]float32, 16), 8, Tile{From: [TileSize]int{0, 0, 0, 1}})
}
