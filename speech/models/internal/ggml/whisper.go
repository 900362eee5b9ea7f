package ggml

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	// WhisperMagic begins a model of whisper.cpp.
	WhisperMagic = "lmgg"
	// fileType is 1000 × the quantisation version, plus "mostly q8_0".
	fileType = 2007
	maxMels  = 128
)

type config struct {
	Vocab        int32 `json:"vocab_size"`
	Width        int32 `json:"d_model"`
	Mels         int32 `json:"num_mel_bins"`
	AudioContext int32 `json:"max_source_positions"`
	AudioHeads   int32 `json:"encoder_attention_heads"`
	AudioLayers  int32 `json:"encoder_layers"`
	TextContext  int32 `json:"max_target_positions"`
	TextHeads    int32 `json:"decoder_attention_heads"`
	TextLayers   int32 `json:"decoder_layers"`
}

// tensorNames maps Hugging Face's names to OpenAI's original ones.
var tensorNames = strings.NewReplacer(
	"model.encoder.layer_norm", "encoder.ln_post",
	"model.decoder.layer_norm", "decoder.ln",
	"model.", "",
	"embed_positions.weight", "positional_embedding",
	"embed_tokens", "token_embedding",
	"layers", "blocks",
	"self_attn_layer_norm", "attn_ln",
	"encoder_attn_layer_norm", "cross_attn_ln",
	"final_layer_norm", "mlp_ln",
	"self_attn", "attn",
	"encoder_attn", "cross_attn",
	"q_proj", "query", "k_proj", "key", "v_proj", "value", "out_proj", "out",
	"fc1", "mlp.0", "fc2", "mlp.2",
)

// ConvertWhisper writes a q8_0 model from config.json, vocab.json and model.safetensors. It holds one row of weights at a time.
func ConvertWhisper(out io.Writer, configJSON, vocabJSON []byte, weights io.Reader) error {
	var c config
	var vocab map[string]int
	if err := errors.Join(json.Unmarshal(configJSON, &c), json.Unmarshal(vocabJSON, &vocab)); err != nil {
		return err
	}
	if c.Mels < 1 || c.Mels > maxMels {
		return errors.New("num_mel_bins is out of range")
	}
	weights = bufio.NewReaderSize(weights, readAhead)
	tensors, err := readIndex(weights)
	if err != nil {
		return err
	}
	head := appendInts([]byte(WhisperMagic), c.Vocab, c.AudioContext, c.Width, c.AudioHeads, c.AudioLayers,
		c.TextContext, c.Width, c.TextHeads, c.TextLayers, c.Mels, fileType)
	if head, err = appendVocab(appendMelFilters(head, c.Mels), vocab); err != nil {
		return err
	}
	if _, err := out.Write(head); err != nil {
		return err
	}
	for _, t := range tensors {
		if err := convertTensor(out, t, weights); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return nil
}

func convertTensor(out io.Writer, t tensor, weights io.Reader) error {
	name, shape, as := tensorNames.Replace(t.name), slices.Clone(t.Shape), float32s
	switch {
	case len(shape) == 0 || len(shape) > 3:
		return errors.New("unexpected shape")
	case len(shape) == 3:
		as = float16s
	case len(shape) == 2 && strings.HasSuffix(name, ".weight"):
		as = q8Blocks
	case strings.HasPrefix(name, "encoder.conv"):
		shape = append(shape, 1) // a bias per channel
	}
	slices.Reverse(shape)
	head := appendInts(appendInts(nil, int32(len(shape)), int32(len(name)), as.id), shape...)
	if _, err := out.Write(append(head, name...)); err != nil {
		return err
	}
	return t.encode(out, as, weights)
}

func appendInts(b []byte, values ...int32) []byte {
	for _, value := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(value))
	}
	return b
}

// appendVocab writes the tokens in order as raw bytes. vocab.json spells each unprintable byte as a rune from 256 up.
func appendVocab(b []byte, vocab map[string]int) ([]byte, error) {
	byteOf, stand := map[rune]byte{}, rune(256)
	for r := range rune(256) {
		if r > ' ' && r < 127 || r > 160 && r != 173 {
			byteOf[r] = byte(r)
		} else {
			byteOf[stand] = byte(r)
			stand++
		}
	}
	delete(vocab, "<|endoftext|>") // whisper.cpp adds the special tokens itself
	tokens := make([][]byte, len(vocab))
	for token, id := range vocab {
		if id < 0 || id >= len(tokens) {
			return nil, errors.New("the vocabulary has gaps")
		}
		for _, r := range token {
			tokens[id] = append(tokens[id], byteOf[r])
		}
	}
	b = appendInts(b, int32(len(tokens)))
	for _, token := range tokens {
		b = append(appendInts(b, int32(len(token))), token...)
	}
	return b, nil
}
