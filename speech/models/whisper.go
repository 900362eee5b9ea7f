package models

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"earshot/internal/notices"
	"earshot/speech/models/internal/ggml"
)

const (
	// maxSmallFile bounds config.json and vocab.json, which are read whole.
	maxSmallFile = 1 << 20

	vocabSum = "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"
)

// whisper is one size of Whisper, with the SHA-256 sums of OpenAI's files.
type whisper struct{ size, configSum, vocabSum, weightsSum string }

var (
	tiny  = whisper{"tiny", "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98", vocabSum, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"}
	base  = whisper{"base", "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1", vocabSum, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"}
	small = whisper{"small", "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4", vocabSum, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"}
)

func (m whisper) fileName() string { return "ggml-" + m.size + "-q8_0.bin" }

// write copies whisper.cpp's own conversion, or converts OpenAI's files if that is not to be had.
func (m whisper) write(ctx context.Context, from source, out io.Writer) error {
	in, err := from.open(ctx, file{folder: onHub("ggerganov/whisper.cpp"), name: m.fileName()})
	if err != nil {
		return m.convert(ctx, from, out)
	}
	defer in.Close()
	if err := ggml.Copy(out, in); err != nil {
		return notices.ModelInvalid.Wrap(err)
	}
	return nil
}

// convert works on the weights as they arrive, so they need no room on disk.
func (m whisper) convert(ctx context.Context, from source, out io.Writer) error {
	repo := onHub("openai/whisper-" + m.size)
	config, err := readSmall(ctx, from, file{repo, "config.json", m.configSum})
	if err != nil {
		return err
	}
	vocab, err := readSmall(ctx, from, file{repo, "vocab.json", m.vocabSum})
	if err != nil {
		return err
	}
	weights, err := from.open(ctx, file{repo, "model.safetensors", m.weightsSum})
	if err != nil {
		return err
	}
	defer weights.Close()
	if err := ggml.Convert(out, config, vocab, weights); err != nil {
		return notices.ModelInvalid.Wrap(err)
	}
	_, err = io.Copy(io.Discard, weights) // the checksum is judged at the end
	return err
}

// onHub is the address of a repository's files on Hugging Face, or on the mirror named by HF_ENDPOINT.
func onHub(repo string) string {
	endpoint := cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), "https://huggingface.co")
	return strings.TrimRight(endpoint, "/") + "/" + repo + "/resolve/main"
}

func readSmall(ctx context.Context, from source, f file) ([]byte, error) {
	in, err := from.open(ctx, f)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data, err := io.ReadAll(io.LimitReader(in, maxSmallFile))
	if len(data) == maxSmallFile {
		return nil, notices.ModelInvalid.Errorf("%s is too large", f.name)
	}
	return data, err
}
