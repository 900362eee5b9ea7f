package backbone

import (
	"math"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/mel"
)

// noiseFloor is added to every band, about as much as noise of one least significant bit would.
// The network never saw digital silence, whose logarithm has no bottom.
const noiseFloor = 5

// Stream is the network's state for one stream of frames.
type Stream struct {
	network  *Network
	inputs   [len(shapes)][]float32
	unpooled []float32
	silent   [len(shapes)][]float32 // the past frames of each input after silence
}

// NewStream returns a stream that has heard only silence.
func (n *Network) NewStream() *Stream {
	s := &Stream{network: n}
	largest := 0
	for i, l := range &n.layers {
		s.inputs[i] = make([]float32, l.in.size())
		largest = max(largest, l.out.size())
	}
	s.unpooled = make([]float32, largest)
	for range Reach/Step + 1 {
		s.Push(&[Step]mel.Frame{})
	}
	for i, l := range &n.layers {
		s.silent[i] = append(s.silent[i], s.inputs[i][:l.in.past*l.in.stride()]...)
	}
	return s
}

// Reset returns to having heard only silence.
func (s *Stream) Reset() {
	for i, past := range &s.silent {
		copy(s.inputs[i], past)
	}
}

// Push returns the row for the Reach frames that end with these. It is valid until the next call.
func (s *Stream) Push(frames *[Step]mel.Frame) []float32 {
	layers := &s.network.layers
	for i := range frames {
		bands := s.inputs[0][layers[0].in.at(i, 0):]
		for band, energy := range &frames[i] {
			bands[band] = float32(math.Log10(float64(energy+noiseFloor))) + 2
		}
	}
	for i := range layers {
		l, in, out := &layers[i], s.inputs[i], s.unpooled
		if l.poolBands == 0 && i+1 < len(layers) {
			out = s.inputs[i+1]
		}
		l.matrix.Apply(out, in, l.in.stride(), l.tiles...)
		copy(in, in[l.in.frames*l.in.stride():])
		if l.poolBands != 0 {
			l.pool(s.inputs[i+1], layers[i+1].in, out)
		}
	}
	return s.unpooled[:Width]
}

// pool takes the maximum over pairs of bands, and of frames if the shape says so. It overwrites src.
func (l *layer) pool(dst []float32, to grid, src []float32) {
	for frame := range to.frames {
		merged := src[l.out.at(frame*l.poolFrames, 0):][:l.out.stride()]
		if l.poolFrames == 2 {
			kernel.Max(merged, merged, src[l.out.at(frame*2+1, 0):])
		}
		for band := range to.bands {
			pair := merged[2*band*l.channels:]
			kernel.Max(dst[to.at(frame, band):][:l.channels], pair, pair[l.channels:])
		}
	}
}
