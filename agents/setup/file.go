package setup

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

const (
	maxFile  = 8 << 20 // bytes
	maxLinks = 40
)

// change is an edit of one file. Nil content stands for a file that does not exist.
type change struct {
	path, description string
	edit              func(content []byte) ([]byte, error)
}

// preview returns the file's new content, and whether that differs from the present one.
func (c change) preview() (content []byte, differs bool, err error) {
	old, err := readFile(c.path)
	if err == nil {
		content, err = c.edit(old)
	}
	if err != nil {
		return nil, false, notices.SetupUnreadable.Errorf("%s: %v", c.path, cause(err))
	}
	return content, !bytes.Equal(old, content) || (old == nil) != (content == nil), nil
}

// apply reads the file again, because its agent may have saved it while the user was deciding.
func (c change) apply() error {
	content, differs, err := c.preview()
	if !differs {
		return err
	}
	if err := writeFile(c.path, content); err != nil {
		return notices.SetupNotWritten.Errorf("%s: %v", c.path, cause(err))
	}
	return nil
}

func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxFile:
		return nil, i18n.Reasonf("not a plain file of at most %d MiB", maxFile>>20)
	}
	return os.ReadFile(path)
}

// writeFile replaces a file in one step, keeping its mode, its owner and any link to it.
func writeFile(path string, content []byte) error {
	target := followLinks(path)
	if content == nil {
		if target == path {
			return remove(path)
		}
		content = emptyContent(path) // the link must not be left dangling
	}
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o200 == 0 {
		return i18n.Reasonf("it is read-only")
	}
	restoreOwner := ownerKeeper(target)
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(target, bytes.NewReader(content)); err != nil {
		return err
	}
	return restoreOwner()
}

// remove deletes a file, and the folders that only held the mod's files.
func remove(path string) error {
	err := os.Remove(path)
	if folder := filepath.Dir(path); filepath.Base(filepath.Dir(folder)) == modFolder && os.Remove(folder) == nil {
		_ = os.Remove(filepath.Dir(folder)) // which fails until it is empty
	}
	return err
}

func emptyContent(path string) []byte {
	if extension := filepath.Ext(path); extension == ".json" || extension == ".jsonc" {
		return []byte("{}\n")
	}
	return nil
}

// followLinks differs from filepath.EvalSymlinks in that the last link may dangle.
func followLinks(path string) string {
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
			link = filepath.Join(folder, link)
		}
		path = link
	}
	return path
}
