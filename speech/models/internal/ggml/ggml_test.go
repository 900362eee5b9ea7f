package ggml

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"strings"
	"testing"

	"earshot/speech/models/internal/ggml/ggmltest"
	"earshot/test/testkit/must"
)

func converted(t testing.TB) []byte {
	var out bytes.Buffer
	must.Equal(t, ConvertWhisper(&out, []byte(ggmltest.Config), []byte(ggmltest.Vocab), bytes.NewReader(ggmltest.Weights(5))), nil)
	return out.Bytes()
}

func TestConvertWritesTheLayoutOfWhisperCpp(t *testing.T) {
	model := converted(t)
	for part, want := range map[string][]byte{
		"header":     appendInts([]byte("lmgg"), 5, 6, 32, 2, 0, 4, 32, 1, 0, 80, 2007, 80, 201),
		"vocabulary": []byte("\x04\x00\x00\x00" + "\x01\x00\x00\x00a" + "\x04\x00\x00\x00 the" + "\x01\x00\x00\x00\n" + "\x03\x00\x00\x00发"),
		// Rank, length of the name, type, then the sizes from the innermost.
		"q8_0 matrix":     append(appendInts(nil, 2, 30, 8, 32, 5), "decoder.token_embedding.weight"...),
		"f16 convolution": append(appendInts(nil, 3, 20, 1, 3, 2, 32), "encoder.conv1.weight"...),
		"bias by channel": append(appendInts(nil, 2, 18, 0, 1, 32), "encoder.conv2.bias"...),
		"f32 positions":   append(appendInts(nil, 2, 28, 0, 32, 4), "encoder.positional_embedding"...),
		"f32 values":      appendFloat32s([]byte("encoder.ln_post.bias"), []float32{0, ggmltest.Weight(1), ggmltest.Weight(2)}),
	} {
		if !bytes.Contains(model, want) {
			t.Errorf("the %s is wrong", part)
		}
	}
}

func TestLayersTakeOpenAIsNames(t *testing.T) {
	for from, to := range map[string]string{
		"model.encoder.layers.3.self_attn.k_proj.weight":       "encoder.blocks.3.attn.key.weight",
		"model.decoder.layers.0.encoder_attn.out_proj.bias":    "decoder.blocks.0.cross_attn.out.bias",
		"model.decoder.layers.11.encoder_attn_layer_norm.bias": "decoder.blocks.11.cross_attn_ln.bias",
		"model.encoder.layers.1.fc2.weight":                    "encoder.blocks.1.mlp.2.weight",
	} {
		must.Equal(t, tensorNames.Replace(from), to)
	}
}

func TestMelFiltersHaveUnitArea(t *testing.T) {
	var filters [80][201]float32
	_, err := binary.Decode(appendMelFilters(nil, 80)[8:], binary.LittleEndian, &filters)
	must.Equal(t, err, nil)
	for i, filter := range filters {
		var area float32
		for _, weight := range filter {
			area += weight * 40 // hertz to a bin
		}
		if area < 0.85 || area > 1.15 {
			t.Errorf("filter %d has area %v", i, area)
		}
	}
}

func TestHalfPrecision(t *testing.T) {
	for value, want := range map[float32]uint16{
		0: 0, 1: 0x3c00, -2: 0xc000, 1.0 / 3: 0x3555, 65504: 0x7bff, 0x1p-24: 1, 0x1p-14: 0x400, 1.9999: 0x4000, 1 + 0x1p-11: 0x3c00,
	} {
		must.Equal(t, half(value), want)
	}
}

func TestQ8BlocksRoundToTheNearestStep(t *testing.T) {
	row := make([]float32, 2*q8BlockLength)
	row[0], row[1], row[2] = -254, 100.9, 1.1
	want := make([]byte, 2*34)
	copy(want, []byte{0x00, 0x40, math.MaxUint8 - 126, 50, 1}) // a scale of 2, then -127, 50 and 1
	must.Equal(t, appendQ8Blocks(nil, row), want)
}

func TestConvertRefusesDamage(t *testing.T) {
	weights := string(ggmltest.Weights(5))
	for name, in := range map[string][3]string{
		"cut weights":     {ggmltest.Config, ggmltest.Vocab, weights[:len(weights)-1]},
		"a web page":      {ggmltest.Config, ggmltest.Vocab, "<!doctype html><title>Sign in</title>"},
		"a wrong type":    {ggmltest.Config, ggmltest.Vocab, strings.Replace(weights, "F32", "F16", 1)},
		"a wrong shape":   {ggmltest.Config, ggmltest.Vocab, strings.Replace(weights, "[5,32]", "[6,32]", 1)},
		"ragged rows":     {ggmltest.Config, ggmltest.Vocab, strings.Replace(weights, "[5,32]", "[32,5]", 1)},
		"a gap in tokens": {ggmltest.Config, `{"a": 7}`, weights},
		"no mel count":    {"{}", ggmltest.Vocab, weights},
	} {
		if ConvertWhisper(io.Discard, []byte(in[0]), []byte(in[1]), strings.NewReader(in[2])) == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestCopyTakesOnlyWholeModels(t *testing.T) {
	model := converted(t)
	var out bytes.Buffer
	must.Equal(t, Copy(&out, bytes.NewReader(model)), nil)
	must.Equal(t, out.Bytes(), model)
	lastTensor := bytes.Index(model, []byte("encoder.conv2.bias")) - 5*4
	for _, length := range []int{0, 3, 40, len(model) / 2, lastTensor, len(model) - 1} {
		if Copy(io.Discard, bytes.NewReader(model[:length])) == nil {
			t.Errorf("accepted %d of %d bytes", length, len(model))
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add([]byte(ggmltest.Config), []byte(ggmltest.Vocab), ggmltest.Weights(1))
	f.Fuzz(func(t *testing.T, config, vocab, weights []byte) {
		var out bytes.Buffer
		_ = ConvertWhisper(&out, config, vocab, bytes.NewReader(weights))
		const melFilters = 4 * maxMels * 201
		if out.Len() > 1024+melFilters+2*(len(vocab)+len(weights)) {
			t.Fatalf("%d bytes came out", out.Len())
		}
	})
}

func FuzzCopy(f *testing.F) {
	f.Add(appendInts([]byte(WhisperMagic), make([]int32, 11+3+11*4)...)) // 11 tensors of one value each
	f.Fuzz(func(t *testing.T, model []byte) {
		var out bytes.Buffer
		if Copy(&out, bytes.NewReader(model)) == nil && !bytes.Equal(out.Bytes(), model) {
			t.Fatal("the copy differs")
		}
	})
}
