// Package audio holds helpers for mono 16-bit PCM, and the shape of a sound device. It needs no cgo.
package audio

import (
	"encoding/binary"
	"math"
)

// meterRange is how far below full scale, in dB, a meter shows nothing.
const meterRange = 60

// Level is the loudness of pcm for a meter: 0 to 1, linear in decibels.
func Level(pcm []int16) float64 {
	var sum, squares float64
	for _, sample := range pcm {
		sum += float64(sample)
		squares += float64(sample) * float64(sample)
	}
	// The variance, because a cheap microphone's constant offset makes no sound.
	count := float64(max(len(pcm), 1))
	power := max(squares-sum*sum/count, 0) / count
	return min(max(1+10*math.Log10(power/(1<<30))/meterRange, 0), 1)
}

// AppendBytes appends pcm to dst in little-endian order.
func AppendBytes(dst []byte, pcm []int16) []byte {
	dst, _ = binary.Append(dst, binary.LittleEndian, pcm) // fails only for types of no fixed size
	return dst
}

// Samples decodes little-endian PCM. An odd last byte is ignored.
func Samples(b []byte) []int16 {
	pcm := make([]int16, len(b)/2)
	_, _ = binary.Decode(b, binary.LittleEndian, pcm) // fails only when b is too short
	return pcm
}

// Clip rounds a value to the nearest sample that exists.
func Clip(value float64) int16 {
	return int16(math.RoundToEven(min(max(value, math.MinInt16), math.MaxInt16)))
}
