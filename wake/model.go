package wake

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"earshot/internal/view"
)

const modelHeader = "earshot wake 0\n"

// Model is an enrolled phrase. It holds no audio.
type Model struct {
	// Phrase is the user's name for it, and may be empty.
	Phrase string
	p      parameters
}

type parameters struct {
	Phrase           string
	Projection, Head []float32
	Templates        [][]float32
	Top, Spread      [2]float32
}

// Save replaces the file at path in one step, and makes its folder if need be.
func (m *Model) Save(path string) error {
	content := bytes.NewBufferString(modelHeader)
	p := m.p
	p.Phrase = m.Phrase
	if err := errors.Join(gob.NewEncoder(content).Encode(p), replaceFile(path, content.Bytes())); err != nil {
		return view.WakeNotSaved.Errorf("%v", err)
	}
	return nil
}

func replaceFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".wake-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Open reads a saved model. With no file there, the code is view.WakeNotEnrolled.
func Open(path string) (*Model, error) {
	content, err := readSmallFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, view.WakeNotEnrolled.Err()
	}
	if err != nil {
		return nil, view.FileUnreadable.Errorf("%v", err)
	}
	var m Model
	body, ok := bytes.CutPrefix(content, []byte(modelHeader))
	if !ok || gob.NewDecoder(bytes.NewReader(body)).Decode(&m.p) != nil {
		return nil, view.WakeEnrolmentInvalid.Err()
	}
	m.Phrase = m.p.Phrase
	return &m, nil
}
