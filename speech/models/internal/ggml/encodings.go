package ggml

import (
	"encoding/binary"
	"math"
	"slices"
)

const q8BlockLength = 32

// encoding is one of ggml's tensor types.
type encoding struct {
	id         int32
	blockBytes int64 // for q8BlockLength values
	append     func(b []byte, row []float32) []byte
}

var (
	float32s = encoding{0, 4 * q8BlockLength, appendFloat32s}
	float16s = encoding{1, 2 * q8BlockLength, appendFloat16s}
	q8Blocks = encoding{8, 2 + q8BlockLength, appendQ8Blocks}

	encodings = []encoding{float32s, float16s, q8Blocks}
)

func appendFloat32s(b []byte, row []float32) []byte {
	for _, value := range row {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(value))
	}
	return b
}

func appendFloat16s(b []byte, row []float32) []byte {
	for _, value := range row {
		b = binary.LittleEndian.AppendUint16(b, half(value))
	}
	return b
}

// appendQ8Blocks stores each block as a scale and a signed byte per value.
func appendQ8Blocks(b []byte, row []float32) []byte {
	for block := range slices.Chunk(row, q8BlockLength) {
		scale := max(slices.Max(block), -slices.Min(block)) / 127
		b = binary.LittleEndian.AppendUint16(b, half(scale))
		var inverse float32
		if scale > 0 {
			inverse = 1 / scale
		}
		for _, value := range block {
			b = append(b, byte(int8(math.Round(float64(value*inverse)))))
		}
	}
	return b
}

// half rounds to IEEE half precision. Weights are far too small to overflow it.
func half(value float32) uint16 {
	const leastExponent = -14
	sign, size := uint16(math.Float32bits(value)>>16)&0x8000, math.Abs(float64(value))
	exponent := max(math.Ilogb(size), leastExponent)
	// The mantissa's leading 1, and any carry from rounding, add themselves to the exponent field.
	return sign | (uint16(exponent-leastExponent)<<10 + uint16(math.RoundToEven(math.Ldexp(size, 10-exponent))))
}

// fromHalf is exact for finite values.
func fromHalf(bits uint16) float32 {
	// With the fields moved into place, only the exponents' biases differ: 127 against 15.
	return math.Float32frombits(uint32(bits&0x8000)<<16|uint32(bits&0x7fff)<<13) * 0x1p112
}
