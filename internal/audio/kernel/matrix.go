// Package kernel is the arithmetic that the wake word and the resampler spend their time on: AVX2 where the processor has it, and plain Go elsewhere.
package kernel

import "math"

const (
	// Panel is the number of outputs computed together. A Matrix has a whole number of panels.
	Panel = 24
	// TileSize is the number of positions computed together.
	TileSize = 4
)

// Activation is max(x, Slope·x, Floor).
type Activation struct{ Slope, Floor float32 }

// Linear leaves a value as it is.
var Linear = Activation{Slope: 1, Floor: -math.MaxFloat32}

// Matrix is an affine map followed by an activation. It reads its input as taps, runs of equal length
// a fixed distance apart, so a convolution needs no copy of its input.
type Matrix struct {
	panels               []float32 // for each panel: its biases, then its weights for each input in turn
	taps, depth, outputs int
	activation           Activation
}

// NewMatrix packs weight(output, input), where input counts through taps runs of depth values. bias may be nil.
func NewMatrix(taps, depth, outputs int, weight func(output, input int) float32, bias []float32, activation Activation) *Matrix {
	if taps < 1 || depth < 1 || outputs%Panel != 0 {
		panic("kernel: unsupported matrix shape")
	}
	inputs := taps * depth
	panels := make([]float32, (inputs+1)*outputs)
	for output := range outputs {
		column := panels[output/Panel*Panel*(inputs+1)+output%Panel:]
		if bias != nil {
			column[0] = bias[output]
		}
		for input := range inputs {
			column[(input+1)*Panel] = weight(output, input)
		}
	}
	return &Matrix{panels, taps, depth, outputs, activation}
}

// Tile says where some positions start in the input and in the output. A position may be repeated.
type Tile struct{ From, To [TileSize]int }

// Tiles groups count positions, given the offsets of each.
func Tiles(count int, offsets func(position int) (from, to int)) []Tile {
	tiles := make([]Tile, (count+TileSize-1)/TileSize)
	for i := range len(tiles) * TileSize {
		tile := &tiles[i/TileSize]
		tile.From[i%TileSize], tile.To[i%TileSize] = offsets(min(i, count-1))
	}
	return tiles
}

// Apply computes every position of the tiles. The taps of a position are stride apart in src.
func (m *Matrix) Apply(dst, src []float32, stride int, tiles ...Tile) {
	reach, size := (m.taps-1)*stride+m.depth, (m.taps*m.depth+1)*Panel
	for i := range tiles {
		tile := &tiles[i]
		for p := range TileSize { // the assembly checks no bounds
			_, _ = src[tile.From[p]:][reach-1], dst[tile.To[p]:][m.outputs-1]
		}
		for panel := range m.outputs / Panel {
			multiply(dst[panel*Panel:], src, m.panels[panel*size:][:size], tile, m.taps, m.depth, stride, m.activation)
		}
	}
}
