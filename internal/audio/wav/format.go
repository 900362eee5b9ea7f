package wav

import (
	"encoding/binary"
	"io"
	"math"

	"earshot/internal/audio"
	"earshot/internal/notices"
)

const (
	encodingInteger    = 1
	encodingFloat      = 3
	encodingExtensible = 0xfffe

	minRate, maxRate = 4000, 768000
)

// format is the start of a "fmt " chunk.
type format struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	FrameBytes, Bits     uint16
}

func readFormat(body io.Reader) (*format, error) {
	var f format
	if err := binary.Read(body, binary.LittleEndian, &f); err != nil {
		return nil, unreadable(err)
	}
	if f.Encoding == encodingExtensible {
		var extension struct {
			_        [8]byte // its size, the valid bits and the channel mask
			Encoding uint16
		}
		if err := binary.Read(body, binary.LittleEndian, &extension); err != nil {
			return nil, unreadable(err)
		}
		f.Encoding = extension.Encoding
	}
	if f.Channels == 0 || f.FrameBytes == 0 || f.FrameBytes%f.Channels != 0 {
		return nil, notices.WAVInvalid.Errorf("%d channels in %d bytes", f.Channels, f.FrameBytes)
	}
	if f.Rate < minRate || f.Rate > maxRate {
		return nil, notices.WAVInvalid.Errorf("its rate of %d Hz is not between %d and %d", f.Rate, minRate, maxRate)
	}
	width := f.FrameBytes / f.Channels
	if f.Encoding == encodingInteger && width <= 4 || f.Encoding == encodingFloat && (width == 4 || width == 8) {
		return &f, nil
	}
	return nil, notices.WAVInvalid.Errorf("encoding %#x with %d bits is not supported", f.Encoding, f.Bits)
}

func (f *format) maxFrames() int64 { return int64(f.Rate) * int64(MaxDuration.Seconds()) }

// appendMono appends the mean of the channels for each whole frame in data.
func (f *format) appendMono(dst []int16, data []byte) []int16 {
	frameBytes, width := int(f.FrameBytes), int(f.FrameBytes/f.Channels)
	for ; len(data) >= frameBytes; data = data[frameBytes:] {
		var sum float64
		for at := 0; at < frameBytes; at += width {
			sum += f.decode(data[at : at+width])
		}
		if math.IsNaN(sum) {
			sum = 0
		}
		dst = append(dst, audio.Clip(sum/float64(f.Channels)*(1<<15)))
	}
	return dst
}

// decode scales one sample to the range -1 to 1.
func (f *format) decode(sample []byte) float64 {
	switch {
	case len(sample) == 1: // the only unsigned width
		return float64(sample[0])/(1<<7) - 1
	case f.Encoding == encodingInteger:
		var value uint32
		for _, b := range sample {
			value = value>>8 | uint32(b)<<24
		}
		return float64(int32(value)) / (1 << 31)
	case len(sample) == 4:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(sample)))
	default:
		return math.Float64frombits(binary.LittleEndian.Uint64(sample))
	}
}
