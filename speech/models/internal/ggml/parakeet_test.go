package ggml

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"testing"

	"earshot/test/testkit/must"
)

// stored is a tensor with its data.
type stored struct {
	name, kind string
	shape      []int32
	data       []byte
}

func safetensors(t *testing.T, tensors ...stored) []byte {
	index, data := map[string]tensor{}, []byte(nil)
	for _, each := range tensors {
		index[each.name] = tensor{Type: each.kind, Shape: each.shape, Offsets: [2]int64{int64(len(data)), int64(len(data) + len(each.data))}}
		data = append(data, each.data...)
	}
	head, err := json.Marshal(index)
	must.Equal(t, err, nil)
	return slices.Concat(appendValue(nil, uint64(len(head))), head, data)
}

const tokenizer = `{"model": {"vocab": {"<unk>": 0, "▁a": 1}}}`

// That the engine loads the real model is tested in providers/local.
func TestParakeetsTensorsAreRenamedEncodedAndAligned(t *testing.T) {
	ones := slices.Repeat([]float32{1}, q8BlockLength)
	recurrent := stored{"decoder.lstm.bias_hh_l1", "F32", []int32{2}, appendFloat32s(nil, []float32{1, 2})}
	input := stored{"decoder.lstm.bias_ih_l1", "F32", []int32{2}, appendFloat32s(nil, []float32{10, 20})}
	weights := safetensors(t,
		stored{"encoder.layers.0.conv.norm.num_batches_tracked", "I64", nil, make([]byte, 8)}, recurrent, input,
		stored{"encoder.layers.7.self_attn.relative_k_proj.weight", "F32", []int32{1, q8BlockLength}, appendFloat32s(nil, ones)},
		stored{"encoder.layers.7.conv.pointwise_conv2.weight", "F32", []int32{1, 1, 1}, appendFloat32s(nil, ones[:1])})
	var out bytes.Buffer
	must.Equal(t, ConvertParakeet(&out, []string{"en"}, []byte(tokenizer), bytes.NewReader(weights)), nil)

	padded := func(data []byte) []byte { return append(data, paddingAfter(int64(len(data)))...) }
	data := slices.Concat(padded(appendFloat32s(nil, []float32{11, 22})), padded(appendQ8Blocks(nil, ones)), padded(appendFloat16s(nil, ones[:1])))
	must.Equal(t, bytes.HasSuffix(out.Bytes(), data), true)
	must.Equal(t, out.Len()%ggufAlignment, 0)
	for _, name := range []string{"pred.lstm.1.bias", "enc.blocks.7.attn.linear_pos.weight", "enc.blocks.7.conv.pointwise2.weight", "<blank>"} {
		must.Equal(t, bytes.Count(out.Bytes(), appendString(nil, name)), 1)
	}

	for _, wrong := range [][]byte{weights[:len(weights)-1], safetensors(t, input, recurrent)} {
		must.Equal(t, ConvertParakeet(io.Discard, nil, []byte(tokenizer), bytes.NewReader(wrong)) != nil, true)
	}
}

func TestHalfPrecisionWeightsConvertAsFullOnesDo(t *testing.T) {
	values := slices.Repeat([]float32{0, 1, -0.375, 0x1p-24, -65504, 0x1p-14, 3, 1.5}, 4)
	convert := func(kind string, data []byte) []byte {
		var out bytes.Buffer
		weights := safetensors(t, stored{"model.decoder.embed_tokens.weight", kind, []int32{1, 32}, data}, stored{"model.decoder.layer_norm.bias", kind, []int32{32}, data})
		must.Equal(t, ConvertWhisper(&out, []byte(`{"num_mel_bins": 128}`), []byte(`{}`), bytes.NewReader(weights)), nil)
		return out.Bytes()
	}
	must.Equal(t, bytes.Equal(convert("F16", appendFloat16s(nil, values)), convert("F32", appendFloat32s(nil, values))), true)
}
