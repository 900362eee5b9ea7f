// Package ggml converts models from Hugging Face's layout to the single files that the engines load.
package ggml

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

const maxIndexBytes, maxDimension, maxRank = 1 << 20, 1 << 16, 4

const readAhead = 1 << 20

// valueBytes has the types that models come in. I64 is for counters, which are not weights.
var valueBytes = map[string]int64{"F32": 4, "F16": 2, "I64": 8}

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
		if valueBytes[t.Type] == 0 || len(t.Shape) > maxRank || slices.ContainsFunc(t.Shape, func(size int32) bool { return size < 1 || size > maxDimension }) {
			return nil, fmt.Errorf("%s: unexpected type or shape", name)
		}
		t.name = name
		tensors = append(tensors, t)
	}
	slices.SortFunc(tensors, func(a, b tensor) int { return cmp.Compare(a.Offsets[0], b.Offsets[0]) })
	var end int64
	for _, t := range tensors {
		bytes := t.values() * valueBytes[t.Type]
		if t.Offsets != [2]int64{end, end + bytes} {
			return nil, fmt.Errorf("%s: the data does not fit the shape", t.name)
		}
		end += bytes
	}
	return tensors, nil
}

func (t tensor) values() int64 {
	count := int64(1)
	for _, size := range t.Shape {
		count *= int64(size)
	}
	return count
}

// read fills values with the tensor's next ones. raw is room for them as they are stored.
func (t tensor) read(in io.Reader, values []float32, raw []byte) error {
	if _, err := io.ReadFull(in, raw[:int64(len(values))*valueBytes[t.Type]]); err != nil {
		return err
	}
	switch t.Type {
	case "F32":
		for i := range values {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	case "F16":
		for i := range values {
			values[i] = fromHalf(binary.LittleEndian.Uint16(raw[2*i:]))
		}
	default:
		return errors.New("unexpected type")
	}
	return nil
}

// encode passes the tensor's data from in to out, a few kilobytes at a time.
func (t tensor) encode(out io.Writer, as encoding, in io.Reader) error {
	if as.id == q8Blocks.id && t.Shape[len(t.Shape)-1]%q8BlockLength != 0 {
		return errors.New("rows do not divide into blocks")
	}
	const chunk = 128 * q8BlockLength
	values, raw, encoded := make([]float32, chunk), make([]byte, 8*chunk), []byte(nil)
	for left := t.values(); left > 0; left -= chunk {
		part := values[:min(left, chunk)]
		if err := t.read(in, part, raw); err != nil {
			return err
		}
		encoded = as.append(encoded[:0], part)
		if _, err := out.Write(encoded); err != nil {
			return err
		}
	}
	return nil
}
