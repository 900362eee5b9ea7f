// Package ggmltest makes up a very small Whisper in Hugging Face's layout.
package ggmltest

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
)

const (
	// Config is config.json. The model has no layers, only the tensors around them.
	Config = `{"vocab_size": 5, "d_model": 32, "num_mel_bins": 80, "max_source_positions": 6, "max_target_positions": 4,
		"encoder_attention_heads": 2, "decoder_attention_heads": 1, "encoder_layers": 0, "decoder_layers": 0}`
	// Vocab is vocab.json, which spells "a", " the", "\n" and "发".
	Vocab = `{"a": 0, "Ġthe": 1, "Ċ": 2, "åıĳ": 3, "<|endoftext|>": 4}`
)

// Weight is the value at an index of every tensor.
func Weight(index int) float32 { return float32(math.Sin(float64(index))) }

// Weights is model.safetensors, with an embedding of 128 bytes for each of tokens.
func Weights(tokens int) []byte {
	index, data := `{"__metadata__": {"format": "pt"}`, []byte(nil)
	add := func(name string, shape ...int) {
		start, values := len(data), 1
		for _, size := range shape {
			values *= size
		}
		for i := range values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(Weight(i)))
		}
		index += fmt.Sprintf(`, "model.%s": {"dtype": "F32", "shape": %s, "data_offsets": [%d, %d]}`,
			name, strings.ReplaceAll(fmt.Sprint(shape), " ", ","), start, len(data))
	}
	add("decoder.embed_tokens.weight", tokens, 32)
	for _, half := range []string{"encoder", "decoder"} {
		add(half+".embed_positions.weight", 4, 32)
		add(half+".layer_norm.weight", 32)
		add(half+".layer_norm.bias", 32)
	}
	for _, conv := range []string{"encoder.conv1", "encoder.conv2"} {
		add(conv+".weight", 32, 2, 3)
		add(conv+".bias", 32)
	}
	index += "}"
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(index))), index...), data...)
}
