package models

import (
	"context"
	"io"
	"path/filepath"

	"earshot/internal/models/internal/ggml"
	"earshot/internal/view"
)

const (
	speechSize = "base"
	// maxSmallFile bounds config.json and vocab.json, which are read whole.
	maxSmallFile = 4 << 20

	vocabSum = "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"
)

// model is a Whisper size, with the SHA-256 sums of OpenAI's files where it can be converted from them.
type model struct{ size, configSum, weightsSum string }

var catalogue = []model{
	{"tiny", "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98", "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"},
	{"base", "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1", "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"},
	{"small", "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4", "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"},
}

func (m model) fileName() string { return "ggml-" + m.size + "-q8_0.bin" }
func (m model) path() string     { return filepath.Join(Dir(), m.fileName()) }

// copyReadyMade writes whisper.cpp's own conversion of the model.
func (m model) copyReadyMade(ctx context.Context, from source, out io.Writer) error {
	in, err := from.open(ctx, file{"ggerganov/whisper.cpp", m.fileName(), ""})
	if err != nil {
		return notServed{err}
	}
	defer in.Close()
	if err := ggml.CopyMagic(out, in); err != nil {
		return view.ModelInvalid.Wrap(err)
	}
	_, err = io.Copy(out, in)
	return err
}

// convertOriginal writes the same from OpenAI's files, converting the weights as they arrive.
func (m model) convertOriginal(ctx context.Context, from source, out io.Writer) error {
	repo := "openai/whisper-" + m.size
	config, err := readSmall(ctx, from, file{repo, "config.json", m.configSum})
	if err != nil {
		return err
	}
	vocab, err := readSmall(ctx, from, file{repo, "vocab.json", vocabSum})
	if err != nil {
		return err
	}
	weights, err := from.open(ctx, file{repo, "model.safetensors", m.weightsSum})
	if err != nil {
		return err
	}
	defer weights.Close()
	if err := ggml.Convert(out, config, vocab, weights); err != nil {
		return view.ModelInvalid.Wrap(err)
	}
	_, err = io.Copy(io.Discard, weights) // the checksum is judged at the end
	return err
}

func readSmall(ctx context.Context, from source, f file) ([]byte, error) {
	in, err := from.open(ctx, f)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data, err := io.ReadAll(io.LimitReader(in, maxSmallFile))
	if len(data) == maxSmallFile {
		return nil, view.ModelInvalid.Errorf("%s is too large", f.name)
	}
	return data, err
}

// notServed is a failure to get at a file at all, after which another repository is worth trying.
type notServed struct{ error }
