package ggml

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// parakeetNames maps Hugging Face's tensor names to transcribe.cpp's. At each place the first that fits is taken.
var parakeetNames = strings.NewReplacer(
	"encoder.subsampling.layers", "enc.pre_encode.conv",
	"encoder.subsampling.linear", "enc.pre_encode.out",
	"encoder.layers", "enc.blocks",
	"feed_forward", "ff",
	"norm_self_att", "norm_attn",
	"self_attn.bias", "attn.pos_bias",
	"self_attn", "attn",
	"relative_k_proj", "linear_pos",
	"q_proj", "linear_q", "k_proj", "linear_k", "v_proj", "linear_v", "o_proj", "linear_out",
	"wise_conv", "wise",
	"conv.norm", "conv.bn",
	"decoder.embedding", "pred.embed",
	"decoder.lstm", "pred.lstm",
	"weight_ih_l0", "0.Wx", "weight_hh_l0", "0.Wh", "bias_ih_l0", "0.bias",
	"weight_ih_l1", "1.Wx", "weight_hh_l1", "1.Wh", "bias_ih_l1", "1.bias",
	"encoder_projector", "joint.enc",
	"decoder.decoder_projector", "joint.pred",
	"joint.head", "joint.out",
)

// An LSTM layer is published with two biases, and the engine wants their sum. The recurrent one comes first in the file.
const recurrentBias, inputBias = "bias_hh", "bias_ih"

// ConvertParakeet writes Parakeet TDT 0.6B v3 as a Q8_0 GGUF file, from tokenizer.json and model.safetensors.
func ConvertParakeet(out io.Writer, languages []string, tokenizerJSON []byte, weights io.Reader) error {
	tokens, err := parakeetTokens(tokenizerJSON)
	if err != nil {
		return err
	}
	weights = bufio.NewReaderSize(weights, readAhead)
	tensors, err := readIndex(weights)
	if err != nil {
		return err
	}
	head, padding := describeParakeet(languages, tokens), map[string][]byte{}
	for _, t := range tensors {
		if t.Type != "I64" && !strings.Contains(t.name, recurrentBias) {
			padding[t.name] = head.addTensor(parakeetNames.Replace(t.name), t, parakeetEncoding(t))
		}
	}
	if _, err := out.Write(head.bytes()); err != nil {
		return err
	}
	biases := map[string][]float32{}
	for _, t := range tensors {
		if err := convertParakeetTensor(out, t, weights, biases); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		if _, err := out.Write(padding[t.name]); err != nil {
			return err
		}
	}
	return nil
}

// convertParakeetTensor keeps recurrent biases in biases until their partners come.
func convertParakeetTensor(out io.Writer, t tensor, weights io.Reader, biases map[string][]float32) error {
	if t.Type == "I64" {
		_, err := io.CopyN(io.Discard, weights, t.Offsets[1]-t.Offsets[0])
		return err
	}
	if !strings.Contains(t.name, recurrentBias) && !strings.Contains(t.name, inputBias) {
		return t.encode(out, parakeetEncoding(t), weights)
	}
	if len(t.Shape) != 1 {
		return errors.New("unexpected shape")
	}
	bias := make([]float32, t.values())
	if err := t.read(weights, bias, make([]byte, 4*len(bias))); err != nil {
		return err
	}
	if strings.Contains(t.name, recurrentBias) {
		biases[strings.Replace(t.name, recurrentBias, inputBias, 1)] = bias
		return nil
	}
	if len(biases[t.name]) != len(bias) {
		return errors.New("its recurrent bias did not come before it")
	}
	for i, recurrent := range biases[t.name] {
		bias[i] += recurrent
	}
	_, err := out.Write(appendFloat32s(nil, bias))
	return err
}

func parakeetEncoding(t tensor) encoding {
	switch {
	case strings.Contains(t.name, "pointwise_conv"):
		return float16s
	case len(t.Shape) == 2 && strings.Contains(t.name, "weight"):
		return q8Blocks
	}
	return float32s
}

// parakeetTokens returns the vocabulary in order, with the transducer's blank at its end.
func parakeetTokens(tokenizerJSON []byte) ([]string, error) {
	var tokenizer struct {
		Model struct {
			Vocab map[string]int `json:"vocab"`
		} `json:"model"`
	}
	if err := json.Unmarshal(tokenizerJSON, &tokenizer); err != nil {
		return nil, err
	}
	tokens := make([]string, len(tokenizer.Model.Vocab))
	for token, id := range tokenizer.Model.Vocab {
		if id < 0 || id >= len(tokens) {
			return nil, errors.New("the vocabulary has gaps")
		}
		tokens[id] = token
	}
	return append(tokens, "<blank>"), nil
}

// describeParakeet states the model's architecture, which its pinned revision fixes.
func describeParakeet(languages, tokens []string) *ggufHead {
	h := &ggufHead{}
	h.text("general.architecture", "parakeet")
	h.texts("general.languages", languages)
	h.text("stt.variant", "tdt-0.6b-v3")
	h.flag("stt.capability.lang_detect", true)
	h.flag("stt.capability.streaming", false)
	describeTokens(h, tokens)

	const frontend = "stt.frontend."
	h.text(frontend+"type", "mel")
	h.count(frontend+"sample_rate", 16000)
	h.count(frontend+"num_mels", 128)
	h.count(frontend+"n_fft", 512)
	h.text(frontend+"window", "hann")
	h.count(frontend+"win_length", 400)
	h.count(frontend+"hop_length", 160)
	h.float(frontend+"f_min", 0)
	h.float(frontend+"f_max", 8000)
	h.float(frontend+"pre_emphasis", 0.97)
	h.float(frontend+"dither", 1e-5)
	h.text(frontend+"normalize", "per_feature")

	const encoder = "stt.parakeet.encoder."
	h.count(encoder+"subsampling_factor", 8)
	h.count(encoder+"subsampling_channels", 256)
	h.count(encoder+"n_layers", 24)
	h.count(encoder+"d_model", 1024)
	h.count(encoder+"d_ff", 4096)
	h.flag(encoder+"use_bias", false)
	h.flag(encoder+"xscaling", false)
	h.count(encoder+"n_heads", 8)
	h.count(encoder+"pos_emb_max_len", 5000)
	h.text(encoder+"att_context_style", "regular")
	h.signed(encoder+"att_context_left", -1)
	h.signed(encoder+"att_context_right", -1)
	h.count(encoder+"conv_kernel", 9)
	h.signed(encoder+"conv_context_left", 4)
	h.signed(encoder+"conv_context_right", 4)
	h.text(encoder+"conv_norm_type", "batch_norm")

	const decoder = "stt.parakeet."
	durations := []int32{0, 1, 2, 3, 4}
	h.text(decoder+"head_kind", "tdt")
	h.count(decoder+"predictor.vocab", uint32(len(tokens)))
	h.count(decoder+"predictor.n_layers", 2)
	h.count(decoder+"predictor.hidden", 640)
	h.count(decoder+"joint.hidden", 640)
	h.text(decoder+"joint.activation", "relu")
	h.count(decoder+"joint.num_extra_outputs", uint32(len(durations)))
	h.array(decoder+"tdt.durations", ggufInt32, len(durations), appendValue(nil, durations))
	h.count(decoder+"tdt.max_symbols", 10)
	return h
}

func describeTokens(h *ggufHead, tokens []string) {
	const normal, unknown, control = 1, 2, 3
	kinds, blank := make([]int32, len(tokens)), len(tokens)-1
	for i := range kinds {
		kinds[i] = normal
	}
	kinds[0], kinds[blank] = unknown, control
	h.text("tokenizer.ggml.model", "bpe")
	h.texts("tokenizer.ggml.tokens", tokens)
	h.array("tokenizer.ggml.token_type", ggufInt32, len(tokens), appendValue(nil, kinds))
	h.array("tokenizer.ggml.scores", ggufFloat32, len(tokens), make([]byte, 4*len(tokens)))
	h.count("tokenizer.ggml.unknown_token_id", 0)
	h.count("tokenizer.ggml.blank_token_id", uint32(blank))
}
