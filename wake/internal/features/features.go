// Package features turns frames into the rows that phrases are compared in: the backbone's output, whitened and of unit length.
package features

import (
	"math"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/backbone"
	"earshot/wake/internal/mel"
)

// The shape of the rows.
const (
	Step  = backbone.Step
	Width = backbone.Width
)

// Whitening is an affine map: Width weights for each of the Width outputs, then their biases.
type Whitening []float32

// WhiteningSize is the length of a Whitening.
const WhiteningSize = (Width + 1) * Width

// Rows is consecutive rows, one after the other.
type Rows []float32

// Len counts the rows.
func (r Rows) Len() int { return len(r) / Width }

// At is one row.
func (r Rows) At(i int) []float32 { return r[i*Width:][:Width] }

// Last is the final count rows.
func (r Rows) Last(count int) Rows { return r[len(r)-count*Width:] }

// Window is the count rows that end with row i.
func (r Rows) Window(i, count int) Rows { return r[(i+1-count)*Width : (i+1)*Width] }

// Normalise scales a row to unit length.
func Normalise(row []float32) {
	kernel.AddScaled(row, row, float32(1/math.Sqrt(float64(kernel.Dot(row, row))+1e-12))-1)
}

// Extractor follows one stream of frames.
type Extractor struct {
	stream    *backbone.Stream
	whitening *kernel.Matrix
	row       [Width]float32
}

// NewExtractor returns an extractor that has heard only silence.
func NewExtractor(network *backbone.Network, whitening Whitening) *Extractor {
	weight := func(output, input int) float32 { return whitening[output*Width+input] }
	return &Extractor{stream: network.NewStream(), whitening: kernel.NewMatrix(1, Width, Width, weight, whitening[Width*Width:], kernel.Linear)}
}

// Reset returns to having heard only silence.
func (e *Extractor) Reset() { e.stream.Reset() }

// Push returns the next row, which is valid until the next call.
func (e *Extractor) Push(frames *[Step]mel.Frame) []float32 {
	e.whitening.Apply(e.row[:], e.stream.Push(frames), 0, kernel.Tile{})
	Normalise(e.row[:])
	return e.row[:]
}

// Rows resets the extractor and returns a row for each whole Step of frames.
func (e *Extractor) Rows(frames []mel.Frame) Rows {
	rows := make(Rows, 0, len(frames)/Step*Width)
	for e.Reset(); len(frames) >= Step; frames = frames[Step:] {
		rows = append(rows, e.Push((*[Step]mel.Frame)(frames))...)
	}
	return rows
}
