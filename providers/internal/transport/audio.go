package transport

import (
	"encoding/base64"
	"encoding/binary"
)

// AudioEncoder puts base64 PCM between the two halves of a JSON message, and allocates only to grow.
type AudioEncoder struct {
	Before, After string
	raw, message  []byte
}

// Encode returns a message that is valid until the next call.
func (e *AudioEncoder) Encode(pcm []int16) []byte {
	e.raw = e.raw[:0]
	for _, sample := range pcm {
		e.raw = binary.LittleEndian.AppendUint16(e.raw, uint16(sample))
	}
	e.message = append(base64.StdEncoding.AppendEncode(append(e.message[:0], e.Before...), e.raw), e.After...)
	return e.message
}
