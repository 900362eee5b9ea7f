// Package models installs and finds the models that Earshot runs itself: Whisper, and the wake word's backbone.
package models

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

const (
	// Speech is the name of the model that dictation uses unless told otherwise.
	Speech = "speech"
	// Wake is the name of the model that the wake word needs.
	Wake = "wake"
)

// model is one file in Dir.
type model interface {
	fileName() string
	// write gets the file's content from a source.
	write(ctx context.Context, from source, out io.Writer) error
}

type named struct {
	name string
	model
}

var catalogue = []named{{Speech, base}, {Wake, embedding}, {tiny.size, tiny}, {base.size, base}, {small.size, small}}

func (m named) path() string { return filepath.Join(Dir(), m.fileName()) }

// Entry is a model that Get knows. Bytes is its size on disk, and 0 unless it is installed.
type Entry struct {
	Name      string
	Installed bool
	Bytes     int64
	Path      string
}

// Dir is the folder that holds the models.
func Dir() string { return paths.Models() }

// List returns Speech, Wake, then every Whisper size.
func List() (entries []Entry) {
	for _, m := range catalogue {
		entry := Entry{Name: m.name, Path: m.path()}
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
	switch m.model {
	case embedding:
		return "", notices.ModelWakeMissing.Err()
	case base:
		return "", notices.ModelMissing.Err()
	default:
		return "", notices.ModelMissing.Errorf("for this size: `earshot models get %s`", m.name)
	}
}

// SpeechPath is Path for a name that the user chose for dictation.
func SpeechPath(name string) (string, error) {
	if m, _ := find(name); m.name == Wake {
		return "", notices.ModelUnknown.Errorf("%s is not a speech model", Wake)
	}
	return Path(name)
}

// Terms is what the user should know of a model's licence before getting it, or "".
func Terms(name string) string {
	if m, _ := find(name); m.name == Wake {
		return wakeTerms
	}
	return ""
}

// Get installs a model, unless an intact copy is there already, and returns its file.
// It downloads it, or takes it from fromDir if that is not empty.
func Get(ctx context.Context, name, fromDir string, progress io.Writer) (path string, err error) {
	if fromDir != "" {
		return get(ctx, name, folder(fromDir))
	}
	return get(ctx, name, network{func(f file, size int64) io.Writer { return bar(progress, f, size) }})
}

func get(ctx context.Context, name string, from source) (path string, err error) {
	m, err := find(name)
	if err != nil {
		return "", err
	}
	if intact(m.path()) {
		return m.path(), nil
	}
	if err := install(m.path(), func(out io.Writer) error { return m.write(ctx, from, out) }); err != nil {
		return "", err
	}
	return m.path(), nil
}

func find(name string) (named, error) {
	i := slices.IndexFunc(catalogue, func(m named) bool { return strings.EqualFold(m.name, strings.TrimSpace(name)) })
	if i < 0 {
		return named{}, notices.ModelUnknown.Errorf("%q", name)
	}
	return catalogue[i], nil
}
