// Package models installs and finds the models that Earshot runs itself. manifest.go lists them.
package models

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

// Entry is a name that Get knows.
type Entry struct {
	Name      string
	Installed bool
	// Bytes is the size on disk, and 0 unless it is installed.
	Bytes int64
	Path  string
	// Download is the size of what is not installed yet.
	Download int64
}

// Dir is the folder that holds the models.
func Dir() string { return paths.Models() }

func (m model) path() string { return filepath.Join(Dir(), m.ready.name) }

func (m model) needed() bool { return m.name != Voice || runtime.GOOS == "linux" }

func (m model) installed() bool {
	_, err := os.Stat(m.path())
	return err == nil
}

// List returns Speech, which counts as installed if either of its models is, and then the manifest.
func List() []Entry {
	entries := []Entry{entryOf(Speech)}
	for _, m := range manifest {
		if m.needed() {
			entries = append(entries, entryOf(m.name))
		}
	}
	return entries
}

func entryOf(name string) Entry {
	entry := Entry{Name: name}
	parts, _ := find(name)
	for _, m := range slices.Backward(parts) {
		info, err := os.Stat(m.path())
		if err != nil {
			entry.Download += m.ready.bytes
			continue
		}
		entry.Installed, entry.Path = true, m.path()
		entry.Bytes += info.Size()
	}
	return entry
}

// Path returns the file of an installed model. For Speech that is the better of those that are installed.
func Path(name string) (string, error) {
	parts, err := installedParts(name)
	if err != nil {
		return "", err
	}
	return parts[0].path(), nil
}

func installedParts(name string) ([]model, error) {
	parts, err := find(name)
	if err != nil {
		return nil, err
	}
	present := slices.DeleteFunc(slices.Clone(parts), func(m model) bool { return !m.installed() })
	switch {
	case len(present) > 0:
		return present, nil
	case len(parts) > 1:
		return nil, notices.ModelMissing.Err()
	case parts[0].name == Wake:
		return nil, notices.ModelWakeMissing.Err()
	case parts[0].name == Voice:
		return nil, notices.ModelVoiceMissing.Err()
	}
	return nil, notices.ModelMissing.Errorf("for this size: `earshot models get %s`", parts[0].name)
}

// Terms is what the user should know of a model's licence before getting it, in English. It is "" once that is installed.
func Terms(name string) string {
	parts, _ := find(name)
	if len(parts) == 0 || !parts[0].needed() || parts[0].installed() {
		return ""
	}
	return parts[0].terms
}

// find returns the models that a name stands for, the best first.
func find(name string) ([]model, error) {
	wanted := []string{strings.ToLower(strings.TrimSpace(name))}
	if wanted[0] == Speech {
		wanted = []string{Parakeet, Small}
	}
	var parts []model
	for _, part := range wanted {
		i := slices.IndexFunc(manifest, func(m model) bool { return m.name == part })
		if i < 0 {
			return nil, notices.ModelUnknown.Errorf("%q", name)
		}
		parts = append(parts, manifest[i])
	}
	return parts, nil
}
