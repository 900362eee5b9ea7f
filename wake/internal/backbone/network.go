// Package backbone runs Google's speech_embedding network as a stream: 8 frames in, one row of 96 values out.
package backbone

import (
	"fmt"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/onnx"
)

// The network's outer shape.
const (
	Step  = 8  // frames from one row to the next
	Reach = 76 // frames that a row depends on
	Width = 96 // values in a row
)

// shape is a convolution over some frames and bands, and the max pool after it, if any.
type shape struct{ frames, bands, channels, poolFrames, poolBands int }

var shapes = [...]shape{
	{3, 3, 24, 0, 0}, {1, 3, 24, 0, 0}, {3, 1, 24, 2, 2},
	{1, 3, 48, 0, 0}, {3, 1, 48, 0, 0}, {1, 3, 48, 0, 0}, {3, 1, 48, 1, 2},
	{1, 3, 72, 0, 0}, {3, 1, 72, 0, 0}, {1, 3, 72, 0, 0}, {3, 1, 72, 2, 2},
	{1, 3, 96, 0, 0}, {3, 1, 96, 0, 0}, {1, 3, 96, 0, 0}, {3, 1, 96, 1, 2},
	{1, 3, 96, 0, 0}, {3, 1, 96, 0, 0}, {1, 3, 96, 0, 0}, {3, 1, 96, 2, 2},
	{3, 1, Width, 0, 0},
}

// grid is a layer's input for one step, laid out by frame, band and channel.
// It begins with past frames kept from the last step, and each frame has pad bands of zeros on either side.
type grid struct{ frames, bands, channels, past, pad int }

func (g grid) stride() int            { return (g.bands + 2*g.pad) * g.channels }
func (g grid) size() int              { return (g.past + g.frames) * g.stride() }
func (g grid) at(frame, band int) int { return (g.past+frame)*g.stride() + (g.pad+band)*g.channels }

type layer struct {
	shape
	matrix *kernel.Matrix
	tiles  []kernel.Tile
	in     grid
	out    grid // the next layer's input, unless a pool comes between
}

// Network holds the weights. Any number of streams may share it.
type Network struct{ layers [len(shapes)]layer }

// Parse reads the published ONNX file.
func Parse(model []byte) (*Network, error) {
	convolutions, err := onnx.Convolutions(model, len(shapes))
	if err != nil {
		return nil, err
	}
	if len(convolutions) != len(shapes) {
		return nil, fmt.Errorf("%d convolutions instead of %d", len(convolutions), len(shapes))
	}
	n := &Network{}
	in := grid{frames: Step, bands: mel.Bands, channels: 1}
	for i, s := range shapes {
		in.past, in.pad = s.frames-1, s.bands/2
		out := grid{frames: in.frames, bands: in.bands, channels: s.channels}
		activation := kernel.Activation{Slope: 0.2, Floor: -0.4}
		if i == len(shapes)-1 {
			activation = kernel.Linear
		} else if s.poolBands == 0 {
			out.past, out.pad = shapes[i+1].frames-1, shapes[i+1].bands/2
		}
		c := convolutions[i]
		if len(c.Weights) != s.channels*in.channels*s.frames*s.bands || c.Bias != nil && len(c.Bias) != s.channels {
			return nil, fmt.Errorf("convolution %d has the wrong size", i+1)
		}
		n.layers[i] = newLayer(s, in, out, c, activation)
		in = grid{frames: out.frames / max(s.poolFrames, 1), bands: out.bands / max(s.poolBands, 1), channels: s.channels}
	}
	return n, nil
}

func newLayer(s shape, in, out grid, c onnx.Convolution, activation kernel.Activation) layer {
	weight := func(output, input int) float32 {
		place, channel := input/in.channels, input%in.channels
		return c.Weights[(output*in.channels+channel)*s.frames*s.bands+place]
	}
	tiles := kernel.Tiles(in.frames*in.bands, func(position int) (from, to int) {
		frame, band := position/in.bands, position%in.bands
		return in.at(frame-in.past, band-in.pad), out.at(frame, band)
	})
	return layer{s, kernel.NewMatrix(s.frames, s.bands*in.channels, s.channels, weight, c.Bias, activation), tiles, in, out}
}
