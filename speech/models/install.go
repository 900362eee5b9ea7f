package models

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"earshot/internal/notices"
)

// sumSuffix names the file that records an installed model's SHA-256.
const sumSuffix = ".sha256"

// install makes path appear whole or not at all.
func install(path string, write func(io.Writer) error) error {
	dir, partial := filepath.Dir(path), filepath.Base(path)+".part"
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return notSaved(err)
	}
	removeAbandoned(dir, partial)
	temp, err := os.CreateTemp(dir, partial)
	if err != nil {
		return notSaved(err)
	}
	defer os.Remove(temp.Name())
	defer temp.Close()

	sum := sha256.New()
	out := bufio.NewWriterSize(writerFunc(func(p []byte) (int, error) {
		sum.Write(p)
		n, err := temp.Write(p)
		return n, notSaved(err)
	}), 1<<20)
	if err := write(out); err != nil {
		return err
	}
	if err := errors.Join(out.Flush(), temp.Chmod(0o644), temp.Sync(), temp.Close()); err != nil {
		return notSaved(err)
	}
	if err := os.WriteFile(path+sumSuffix, []byte(hex.EncodeToString(sum.Sum(nil))), 0o644); err != nil {
		return notSaved(err)
	}
	return notSaved(os.Rename(temp.Name(), path))
}

// removeAbandoned deletes what a killed download left. One that is still running has written more recently.
func removeAbandoned(dir, prefix string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), prefix) && time.Since(info.ModTime()) > stallLimit {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// intact reports whether path is still what install wrote.
func intact(path string) bool {
	recorded, _ := os.ReadFile(path + sumSuffix)
	in, err := os.Open(path)
	if err != nil {
		return false
	}
	defer in.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, in)
	return err == nil && hex.EncodeToString(sum.Sum(nil)) == string(recorded)
}

func notSaved(err error) error {
	if _, coded := errors.AsType[*notices.Error](err); err == nil || coded {
		return err
	}
	return notices.ModelNotSaved.Errorf("%v", err)
}
