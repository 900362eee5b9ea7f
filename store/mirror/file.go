package mirror

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"earshot/internal/rundir"
	"earshot/internal/view"
)

const (
	fileName = "drafts"
	// tempName is fixed, so that kills during writes leave one such file at most.
	tempName = "drafts.new"
	// asidePrefix and a time name a file that is safe from writes until a start can open it.
	asidePrefix = "drafts.aside."
)

// file is the mirror's place in the runtime folder.
type file struct {
	keys keyCache
	// unopened is set while the file still holds what the last run left and this one could not open.
	unopened bool
}

func (f *file) read() ([]byte, error) {
	dir, err := rundir.Make()
	if err != nil {
		return nil, view.MirrorNotWritten.Wrap(err)
	}
	_ = os.Remove(filepath.Join(dir, tempName))
	path := filepath.Join(dir, fileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		aside := newestAside(dir)
		if aside == "" {
			return nil, nil
		}
		if err = os.Rename(aside, path); err == nil {
			data, err = os.ReadFile(path)
		}
	}
	var content []byte
	if err == nil {
		content, err = decode(data, func() ([]byte, error) { return f.keys.get(dir, false) })
	}
	switch {
	case err == nil:
		return content, nil
	case view.CodeOf(err) == view.MirrorLost:
		_ = os.Remove(path)
	default:
		f.unopened = true
	}
	return nil, view.MirrorLocked.Wrap(err)
}

func newestAside(dir string) (path string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), asidePrefix) {
			path = filepath.Join(dir, entry.Name())
		}
	}
	return path
}

// prepare returns the folder, ready for the file to be replaced or removed.
// It makes the folder each time, because a cleaner of temporary files may have removed it.
func (f *file) prepare() (string, error) {
	dir, err := rundir.Make()
	if err != nil || !f.unopened {
		return dir, err
	}
	aside := fmt.Sprintf("%s%020d", asidePrefix, time.Now().UnixNano())
	err = ignoreMissing(os.Rename(filepath.Join(dir, fileName), filepath.Join(dir, aside)))
	f.unopened = err != nil
	return dir, err
}

// write does not sync: the file has to outlive the process, not the system.
func (f *file) write(content []byte) error {
	dir, err := f.prepare()
	if err != nil {
		return err
	}
	data, err := f.encodeFor(dir, content)
	if err != nil {
		return err
	}
	temp := filepath.Join(dir, tempName)
	if err = os.WriteFile(temp, data, 0o600); err == nil {
		err = os.Rename(temp, filepath.Join(dir, fileName))
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

func (f *file) encodeFor(dir string, content []byte) ([]byte, error) {
	if rundir.InMemory(dir) {
		return encodePlain(content), nil
	}
	key, err := f.keys.get(dir, true)
	if err != nil {
		return nil, view.MirrorNoKey.Wrap(err)
	}
	return encodeSealed(content, key)
}

func (f *file) remove() error {
	dir, err := f.prepare()
	if err != nil {
		return err
	}
	return ignoreMissing(os.Remove(filepath.Join(dir, fileName)))
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
