package wake

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"earshot/internal/notices"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
)

// modelFormat changes whenever a saved model would score differently.
const modelFormat = 1

// Model is an enrolled phrase. It holds no audio, and does not depend on the tables that it was made with.
type Model struct {
	// Phrase is the user's name for it, and may be empty.
	Phrase    string
	whitening features.Whitening
	pattern   *match.Pattern
	wording   wording
}

type savedModel struct {
	Format    int                `json:"format"`
	Phrase    string             `json:"phrase"`
	Whitening features.Whitening `json:"whitening"`
	wording
	match.Pattern
}

// Save replaces the file at path in one step, and makes its folder if need be.
func (m *Model) Save(path string) error {
	content, err := json.Marshal(savedModel{modelFormat, m.Phrase, m.whitening, m.wording, *m.pattern})
	if err == nil {
		err = replaceFile(path, content)
	}
	if err != nil {
		return notices.WakeNotSaved.Errorf("%v", err)
	}
	return nil
}

func replaceFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(content)); err != nil {
		return err
	}
	return os.Chmod(path, 0o600) // The library copies the old file's mode, which may be wider.
}

// Open reads a saved model. With no file there, the code is notices.WakeNotEnrolled.
func Open(path string) (*Model, error) {
	content, err := readSmallFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notices.WakeNotEnrolled.Err()
	}
	if err != nil {
		return nil, notices.FileUnreadable.Errorf("%v", err)
	}
	return parseModel(content)
}

func parseModel(content []byte) (*Model, error) {
	var saved savedModel
	if json.Unmarshal(content, &saved) != nil || saved.Format != modelFormat || len(saved.Whitening) != features.WhiteningSize ||
		!saved.Valid() || !saved.bounded() {
		return nil, notices.WakeEnrolmentInvalid.Err()
	}
	return &Model{saved.Phrase, saved.Whitening, &saved.Pattern, saved.wording}, nil
}
