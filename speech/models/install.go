package models

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"earshot/internal/notices"
)

const (
	// sumSuffix names the file that records an installed model's SHA-256.
	sumSuffix = ".sha256"
	// workSuffix names a model's workFolder.
	workSuffix = ".part"
	lockName   = "lock"
	outputName = "output"
)

// workFolder holds one model's unfinished files, for one process at a time.
// After a failure it stays only if it has a download to resume.
type workFolder struct {
	dir    string
	target string
	unlock func()
}

// openWorkFolder waits for any other installation of the same model.
func openWorkFolder(ctx context.Context, target string) (*workFolder, error) {
	w := &workFolder{dir: target + workSuffix, target: target}
	locked := make(chan error)
	go func() {
		err := w.lock(ctx)
		select {
		case locked <- err:
		case <-ctx.Done():
			if err == nil {
				w.close()
			}
		}
	}()
	select {
	case err := <-locked:
		return w, notSaved(err)
	case <-ctx.Done():
		return nil, notices.ModelDownloadFailed.Wrap(ctx.Err())
	}
}

// lock tries again if the folder has gone meanwhile, because each holder removes it when it is done.
func (w *workFolder) lock(ctx context.Context) (err error) {
	const tries = 10
	path := filepath.Join(w.dir, lockName)
	for range tries {
		if ctx.Err() != nil {
			return notices.ModelDownloadFailed.Wrap(ctx.Err())
		}
		if err := os.MkdirAll(w.dir, 0o755); err != nil {
			return err
		}
		w.unlock, err = lockedfile.MutexAt(path).Lock()
		if !errors.Is(err, os.ErrNotExist) {
			break
		}
	}
	if err == nil && ctx.Err() == nil {
		_ = os.MkdirAll(w.dir, 0o755) // a write reports any failure
	}
	return err
}

func (w *workFolder) close() {
	_ = os.Remove(filepath.Join(w.dir, outputName))
	left, _ := os.ReadDir(w.dir)
	w.unlock()
	if len(left) <= 1 {
		_ = os.RemoveAll(w.dir)
	}
}

// write installs what produce writes.
func (w *workFolder) write(produce func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(w.dir, outputName))
	if err != nil {
		return notSaved(err)
	}
	defer file.Close()
	out := bufio.NewWriterSize(writerFunc(func(p []byte) (int, error) {
		n, err := file.Write(p)
		return n, notSaved(err)
	}), 1<<20)
	if err := produce(out); err != nil {
		return notices.ModelInvalid.Wrap(err)
	}
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		return notSaved(err)
	}
	return w.install(file.Name())
}

// install makes a finished file in the folder appear as the model, whole or not at all.
func (w *workFolder) install(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return notSaved(err)
	}
	sum, err := sumOf(path)
	if err := errors.Join(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return notSaved(err)
	}
	if err := os.WriteFile(w.target+sumSuffix, []byte(sum), 0o644); err != nil {
		return notSaved(err)
	}
	return notSaved(os.Rename(path, w.target))
}

// removeLeftovers deletes the unfinished files of a model that is now installed.
func removeLeftovers(target string) {
	entries, _ := os.ReadDir(filepath.Dir(target))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(target)+workSuffix) {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(target), entry.Name()))
		}
	}
}

// intact reports whether path is still what was installed.
func intact(path string) bool {
	recorded, _ := os.ReadFile(path + sumSuffix)
	sum, err := sumOf(path)
	return err == nil && sum == string(recorded)
}

func sumOf(path string) (string, error) {
	in, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer in.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, in)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func notSaved(err error) error {
	if _, coded := errors.AsType[*notices.Error](err); err == nil || coded {
		return err
	}
	return notices.ModelNotSaved.Errorf("%v", err)
}
