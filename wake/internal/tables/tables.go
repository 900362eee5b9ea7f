// Package tables holds what enrolment knows about speech in general. The build command below it derives them
// from public recordings, which docs/wake.md credits.
package tables

import (
	_ "embed"
	"encoding/gob"
	"io"
	"math"
	"strings"

	"earshot/wake/internal/mel"
)

//go:embed tables.bin
var embedded string

// RowScale is the number of steps in one unit of a stored row.
const RowScale = 20

// Tables is the content of tables.bin.
type Tables struct {
	Projection []float32
	Rows       []byte
	Speech     []byte
}

// Load decodes the embedded tables.
func Load() (*Tables, error) {
	var t Tables
	return &t, gob.NewDecoder(strings.NewReader(embedded)).Decode(&t)
}

// Write encodes the tables.
func (t *Tables) Write(w io.Writer) error { return gob.NewEncoder(w).Encode(t) }

// AddRows stores rows.
func (t *Tables) AddRows(rows []float32) {
	for _, value := range rows {
		t.Rows = append(t.Rows, byte(int8(min(max(math.Round(float64(value)*RowScale), -127), 127))))
	}
}

// Background returns the stored rows.
func (t *Tables) Background() []float32 {
	rows := make([]float32, len(t.Rows))
	for i, value := range t.Rows {
		rows[i] = float32(int8(value)) / RowScale
	}
	return rows
}

// AddSpeech stores frames in steps of half a decibel.
func (t *Tables) AddSpeech(frames []mel.Frame) {
	for _, frame := range frames {
		for _, energy := range &frame {
			t.Speech = append(t.Speech, byte(min(math.Round(20*math.Log10(float64(energy)+1)), 255)))
		}
	}
}

// Frames returns the stored frames.
func (t *Tables) Frames() []mel.Frame {
	var energies [256]float32
	for step := range energies {
		energies[step] = float32(math.Pow(10, float64(step)/20))
	}
	frames := make([]mel.Frame, len(t.Speech)/mel.Bands)
	for i, step := range t.Speech {
		frames[i/mel.Bands][i%mel.Bands] = energies[step]
	}
	return frames
}
