package ggml

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// The index is read before the file's checksum is known, so it is bounded.
const maxIndexBytes, maxDimension, maxRank = 1 << 20, 1 << 16, 3

type tensor struct {
	name    string
	Type    string   `json:"dtype"`
	Shape   []int32  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// readIndex reads the head of a safetensors file and returns the tensors in the order in which their data follows.
func readIndex(in io.Reader) ([]tensor, error) {
	var length uint64
	if err := binary.Read(in, binary.LittleEndian, &length); err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(in, int64(min(length, maxIndexBytes))))
	if err != nil {
		return nil, err
	}
	var index map[string]tensor
	if err := json.Unmarshal(raw, &index); err != nil {
		return nil, err
	}
	delete(index, "__metadata__")
	var tensors []tensor
	for name, t := range index {
		if t.Type != "F32" || len(t.Shape) == 0 || len(t.Shape) > maxRank || slices.Min(t.Shape) < 1 || slices.Max(t.Shape) > maxDimension {
			return nil, fmt.Errorf("%s: unexpected type or shape", name)
		}
		t.name = name
		tensors = append(tensors, t)
	}
	slices.SortFunc(tensors, func(a, b tensor) int { return cmp.Compare(a.Offsets[0], b.Offsets[0]) })
	var end int64
	for _, t := range tensors {
		bytes := int64(4)
		for _, size := range t.Shape {
			bytes *= int64(size)
		}
		if t.Offsets != [2]int64{end, end + bytes} {
			return nil, fmt.Errorf("%s: the data does not fit the shape", t.name)
		}
		end += bytes
	}
	return tensors, nil
}
