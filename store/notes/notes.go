// Package notes keeps the notes that the user accepted, as Markdown files in one folder for each project.
package notes

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earshot/internal/notices"
)

// excerptBytes bounds what a call is told of earlier notes.
const excerptBytes = 4000

// Folder is the user's notes folder.
type Folder string

// projectFolder returns a project's folder: its name, with a digest that tells apart two projects of the same name.
func (f Folder) projectFolder(project string) string {
	if project == "" {
		return filepath.Join(string(f), "no-project")
	}
	digest := sha256.Sum256([]byte(filepath.Clean(project)))
	return filepath.Join(string(f), fmt.Sprintf("%s-%x", filepath.Base(project), digest[:4]))
}

// Save writes a new file, never over an old one, and returns its path.
func (f Folder) Save(project, note string) (string, error) {
	if err := os.MkdirAll(f.projectFolder(project), 0o700); err != nil {
		return "", notices.NoteNotSaved.Errorf("%v", err)
	}
	for at := time.Now(); ; at = at.Add(time.Second) {
		path := filepath.Join(f.projectFolder(project), at.Format("2006-01-02-150405")+".md")
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err == nil {
			_, err = file.WriteString(note + "\n")
			err = cmp.Or(err, file.Close())
		}
		if err != nil {
			return "", notices.NoteNotSaved.Errorf("%v", err)
		}
		return path, nil
	}
}

// Excerpt returns the start of a project's latest notes, newest first. It skips what it cannot read.
func (f Folder) Excerpt(project string) string {
	entries, _ := os.ReadDir(f.projectFolder(project))
	var excerpt strings.Builder
	for _, entry := range slices.Backward(entries) {
		room := excerptBytes - excerpt.Len()
		if room <= 0 || !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != ".md" {
			continue
		}
		if file, err := os.Open(filepath.Join(f.projectFolder(project), entry.Name())); err == nil {
			_, _ = io.CopyN(&excerpt, file, int64(room))
			file.Close()
			excerpt.WriteString("\n")
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(excerpt.String(), ""))
}
