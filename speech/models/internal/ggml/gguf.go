package ggml

import (
	"encoding/binary"
	"slices"
)

const (
	// GGUFMagic begins a GGUF file.
	GGUFMagic     = "GGUF"
	ggufVersion   = 3
	ggufAlignment = 32
)

// ggufType is the type of a metadata value, numbered as in the format.
type ggufType uint32

const (
	ggufUint32  ggufType = 4
	ggufInt32   ggufType = 5
	ggufFloat32 ggufType = 6
	ggufBool    ggufType = 7
	ggufString  ggufType = 8
	ggufArray   ggufType = 9
)

// ggufHead collects all that comes before the tensors' data.
type ggufHead struct {
	keys, tensors         []byte
	keyCount, tensorCount uint64
	dataBytes             int64
}

func appendValue[T any](b []byte, value T) []byte {
	b, _ = binary.Append(b, binary.LittleEndian, value) // every caller passes a value of fixed size
	return b
}

func appendString(b []byte, s string) []byte { return append(appendValue(b, uint64(len(s))), s...) }

func (h *ggufHead) set(key string, kind ggufType, value []byte) {
	h.keys = append(appendValue(appendString(h.keys, key), kind), value...)
	h.keyCount++
}

func (h *ggufHead) text(key, value string)          { h.set(key, ggufString, appendString(nil, value)) }
func (h *ggufHead) count(key string, value uint32)  { h.set(key, ggufUint32, appendValue(nil, value)) }
func (h *ggufHead) signed(key string, value int32)  { h.set(key, ggufInt32, appendValue(nil, value)) }
func (h *ggufHead) float(key string, value float32) { h.set(key, ggufFloat32, appendValue(nil, value)) }
func (h *ggufHead) flag(key string, value bool)     { h.set(key, ggufBool, appendValue(nil, value)) }

func (h *ggufHead) array(key string, of ggufType, length int, values []byte) {
	h.set(key, ggufArray, append(appendValue(appendValue(nil, of), uint64(length)), values...))
}

func (h *ggufHead) texts(key string, values []string) {
	var encoded []byte
	for _, value := range values {
		encoded = appendString(encoded, value)
	}
	h.array(key, ggufString, len(values), encoded)
}

// addTensor declares the next tensor, and returns the padding that must follow its data.
func (h *ggufHead) addTensor(name string, t tensor, as encoding) []byte {
	h.tensors = appendValue(appendString(h.tensors, name), uint32(len(t.Shape)))
	for _, size := range slices.Backward(t.Shape) {
		h.tensors = appendValue(h.tensors, uint64(size))
	}
	h.tensors = appendValue(appendValue(h.tensors, as.id), h.dataBytes)
	h.tensorCount++
	bytes := t.values() * as.blockBytes / q8BlockLength
	padding := paddingAfter(bytes)
	h.dataBytes += bytes + int64(len(padding))
	return padding
}

func (h *ggufHead) bytes() []byte {
	b := appendValue([]byte(GGUFMagic), uint32(ggufVersion))
	b = slices.Concat(appendValue(b, [2]uint64{h.tensorCount, h.keyCount}), h.keys, h.tensors)
	return append(b, paddingAfter(int64(len(b)))...)
}

func paddingAfter(bytes int64) []byte {
	return make([]byte, (ggufAlignment-bytes%ggufAlignment)%ggufAlignment)
}
