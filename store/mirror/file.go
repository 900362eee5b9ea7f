package mirror

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

const (
	fileName = "drafts"
	// tempName is fixed, so that kills during writes leave one such file at most.
	tempName = "drafts.new"
)

// file is the mirror's place in the runtime folder.
type file struct {
	keys keyCache
	// unopened is set if the file holds what the last run left and this one could not open. It is then left alone.
	unopened bool
}

func (f *file) read() ([]byte, error) {
	dir, err := paths.MakeRuntime()
	if err != nil {
		return nil, notices.MirrorNotWritten.Wrap(err)
	}
	_ = os.Remove(filepath.Join(dir, tempName))
	path := filepath.Join(dir, fileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var content []byte
	if err == nil {
		content, err = decode(data, func() ([]byte, error) { return f.keys.get(dir, false) })
	}
	switch notices.CodeOf(err) {
	case "":
		return content, nil
	case notices.MirrorLost:
		_ = os.Remove(path)
		return nil, err
	case notices.MirrorTooNew:
		err = notices.MirrorTooNew.Errorf("%s", path)
	}
	f.unopened = true
	return nil, notices.MirrorLocked.Wrap(err)
}

// replace makes the folder each time, because a cleaner of temporary files may have removed it.
func (f *file) replace(content []byte) error {
	if f.unopened {
		return nil
	}
	dir, err := paths.MakeRuntime()
	if err != nil {
		return err
	}
	if content != nil {
		return f.write(dir, content)
	}
	if err := os.Remove(filepath.Join(dir, fileName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// write does not use atomic.WriteFile, whose random temporary names would leave drafts behind after a kill.
// It does not sync either: the file must survive a crash of the process, but not a reboot.
func (f *file) write(dir string, content []byte) error {
	data, err := f.encodeFor(dir, content)
	if err != nil {
		return err
	}
	temp := filepath.Join(dir, tempName)
	err = os.WriteFile(temp, data, 0o600)
	if err == nil {
		err = os.Rename(temp, filepath.Join(dir, fileName))
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

func (f *file) encodeFor(dir string, content []byte) ([]byte, error) {
	if paths.InMemory(dir) {
		return encodePlain(content), nil
	}
	key, err := f.keys.get(dir, true)
	if err != nil {
		return nil, notices.MirrorNoKey.Wrap(err)
	}
	return encodeSealed(content, key)
}
