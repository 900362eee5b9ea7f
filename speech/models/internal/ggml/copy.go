package ggml

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// Copy copies a q8_0 model of Whisper. It fails on any other file, and on one that is cut short.
func Copy(out io.Writer, in io.Reader) error {
	w := walker{in: bufio.NewReader(io.TeeReader(in, out))}
	if first := w.int(); w.err == nil && first != int64(binary.LittleEndian.Uint32([]byte(WhisperMagic))) {
		return errors.New("not a ggml model")
	}
	var header [11]int64
	for i := range header {
		header[i] = w.int()
	}
	w.skip(4 * w.size() * w.size()) // the mel filters
	for tokens := w.size(); tokens > 0; tokens-- {
		w.skip(w.size())
	}
	// Whisper has 11 tensors of its own, 15 in each layer of its encoder and 24 in each of its decoder.
	for left := 11 + 15*header[4] + 24*header[8]; left > 0 && w.err == nil; left-- {
		w.skipTensor()
	}
	if w.err != nil {
		return w.err
	}
	_, err := io.Copy(io.Discard, w.in)
	return err
}

// walker passes over a model's parts. After its first error it reads only zeros.
type walker struct {
	in  io.Reader
	err error
}

func (w *walker) int() int64 {
	var value uint32
	if w.err == nil {
		w.err = binary.Read(w.in, binary.LittleEndian, &value)
	}
	return int64(value)
}

func (w *walker) size() int64 {
	size := w.int()
	if size > maxDimension {
		w.err = errors.New("a size is out of range")
		return 0
	}
	return size
}

func (w *walker) skip(bytes int64) {
	if w.err == nil {
		_, w.err = io.CopyN(io.Discard, w.in, bytes)
	}
}

func (w *walker) skipTensor() {
	dimensions, nameLength, id := w.size(), w.size(), w.int()
	kind := slices.IndexFunc(encodings, func(e encoding) bool { return int64(e.id) == id })
	if kind < 0 || dimensions > maxRank {
		w.err = errors.New("a tensor has an unexpected type or shape")
		return
	}
	values := int64(1)
	for range dimensions {
		values *= w.size()
	}
	w.skip(nameLength + values*encodings[kind].blockBytes/q8BlockLength)
}
