// Package models installs and finds the Whisper models that local dictation uses.
package models

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earshot/internal/view"
)

// Speech is the name of the model that dictation uses unless told otherwise.
const Speech = "speech"

// Entry is a model that Get knows. Bytes is its size on disk, and 0 unless it is installed.
type Entry struct {
	Name      string
	Installed bool
	Bytes     int64
	Path      string
}

// Dir is the folder that holds the models.
func Dir() string {
	if dir := os.Getenv("EARSHOT_MODELS"); dir != "" {
		return dir
	}
	cache, _ := os.UserCacheDir()
	return filepath.Join(cache, "earshot", "models")
}

// List returns Speech, then every Whisper size.
func List() []Entry {
	names := []string{Speech}
	for _, m := range catalogue {
		names = append(names, m.size)
	}
	var entries []Entry
	for _, name := range names {
		m, _ := find(name)
		entry := Entry{Name: name, Path: m.path()}
		if info, err := os.Stat(entry.Path); err == nil {
			entry.Installed, entry.Bytes = true, info.Size()
		}
		entries = append(entries, entry)
	}
	return entries
}

// Path returns the file of an installed model.
func Path(name string) (string, error) {
	m, err := find(name)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(m.path()); err == nil {
		return m.path(), nil
	}
	if m.size == speechSize {
		return "", view.ModelMissing.Err()
	}
	return "", view.ModelMissing.Errorf("for this size: `earshot models get %s`", m.size)
}

// Get installs a model, unless an intact copy is there already, and returns its file.
// It downloads it, or takes it from fromDir if that is not empty. progress may be nil.
func Get(ctx context.Context, name, fromDir string, progress io.Writer) (path string, err error) {
	m, err := find(name)
	if err != nil {
		return "", err
	}
	if intact(m.path()) {
		return m.path(), nil
	}
	if progress == nil {
		progress = io.Discard
	}
	var from source = hub{progress}
	if fromDir != "" {
		from = folder(fromDir)
	}
	err = install(m.path(), func(out io.Writer) error { return m.copyReadyMade(ctx, from, out) })
	if _, unavailable := errors.AsType[notServed](err); unavailable {
		err = install(m.path(), func(out io.Writer) error { return m.convertOriginal(ctx, from, out) })
	}
	if err != nil {
		return "", view.ModelNotSaved.Wrap(err)
	}
	return m.path(), nil
}

func find(name string) (model, error) {
	size := strings.ToLower(strings.TrimSpace(name))
	if size == Speech {
		size = speechSize
	}
	i := slices.IndexFunc(catalogue, func(m model) bool { return m.size == size })
	if i < 0 {
		return model{}, view.ModelUnknown.Errorf("%q", name)
	}
	return catalogue[i], nil
}
