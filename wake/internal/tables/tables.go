// Package tables holds what enrolment knows about speech in general. The build command below it derives them
// from public recordings, which docs/wake.md credits.
package tables

import (
	_ "embed"
	"encoding/gob"
	"io"
	"math"
	"strings"

	"earshot/wake/internal/features"
	"earshot/wake/internal/mel"
)

//go:embed tables.bin
var embedded string

// Tables is the content of tables.bin.
type Tables struct {
	Whitening features.Whitening
	// Background is speech that is no wake word: as recorded, in other voices and rooms, and in noise.
	Background features.Rows
	// Speech is short pieces from many speakers, all equally loud, to make babble from.
	Speech []mel.Frame
}

// packed has four bits for a value of a row, and eight for a band's energy.
type packed struct {
	Whitening          []float32
	Background, Speech []byte
}

const (
	rowUnit        = 0.036 // 16 steps of this suit values with the spread of a unit row's
	stepsPerDecade = 20
)

// Load unpacks the embedded tables, to about 30 MB.
func Load() (*Tables, error) {
	return read(strings.NewReader(embedded))
}

func read(r io.Reader) (*Tables, error) {
	var p packed
	if err := gob.NewDecoder(r).Decode(&p); err != nil {
		return nil, err
	}
	var values [256][2]float32
	var energies [256]float32
	for i := range 256 {
		values[i] = [2]float32{(float32(i>>4) - 7.5) * rowUnit, (float32(i&15) - 7.5) * rowUnit}
		energies[i] = float32(math.Pow(10, float64(i)/stepsPerDecade))
	}
	t := &Tables{p.Whitening, make(features.Rows, 2*len(p.Background)), make([]mel.Frame, len(p.Speech)/mel.Bands)}
	for i, pair := range p.Background {
		*(*[2]float32)(t.Background[2*i:]) = values[pair]
	}
	for i, step := range p.Speech {
		t.Speech[i/mel.Bands][i%mel.Bands] = energies[step]
	}
	return t, nil
}

// Write packs the tables.
func (t *Tables) Write(w io.Writer) error {
	p := packed{Whitening: t.Whitening}
	nibble := func(value float32) byte { return byte(min(max(value/rowUnit+8, 0), 15)) }
	for i := 0; i < len(t.Background); i += 2 {
		p.Background = append(p.Background, nibble(t.Background[i])<<4|nibble(t.Background[i+1]))
	}
	for _, frame := range t.Speech {
		for _, energy := range &frame {
			p.Speech = append(p.Speech, byte(min(math.Round(stepsPerDecade*math.Log10(float64(energy)+1)), 255)))
		}
	}
	return gob.NewEncoder(w).Encode(p)
}
