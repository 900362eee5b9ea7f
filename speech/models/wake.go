package models

import (
	"context"
	"io"

	"earshot/internal/i18n"
)

var wakeTerms = i18n.Mark(`The wake model is Google's speech_embedding, as openWakeWord publishes it. Earshot does not redistribute it.
openWakeWord's README credits this model to Google under Apache-2.0. The same README puts all its "included
pre-trained models" under CC BY-NC-SA 4.0, which forbids commercial use, without exempting this one.`)

// verbatim is a model that is installed as it is published.
type verbatim file

var embedding = verbatim{
	folder: "https://github.com/dscripka/openWakeWord/releases/download/v0.5.1",
	name:   "embedding_model.onnx",
	sum:    "70d164290c1d095d1d4ee149bc5e00543250a7316b59f31d056cff7bd3075c1f",
}

func (m verbatim) fileName() string { return m.name }

func (m verbatim) write(ctx context.Context, from source, out io.Writer) error {
	in, err := from.open(ctx, file(m))
	if err != nil {
		return err
	}
	defer in.Close()
	_, err = io.Copy(out, in)
	return err
}
