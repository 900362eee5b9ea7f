package models

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

// Progress follows an installation. Either function may be nil.
type Progress struct {
	// Say gets a translated sentence before each large download, and when a part is left out.
	Say func(sentence string)
	// Bytes is called about ten times a second while a large file arrives, and at its end.
	Bytes func(done, total int64)
}

func (p Progress) say(sentence string) {
	if p.Say != nil {
		p.Say(sentence)
	}
}

// errAbsent is the cause when a source does not have a file at all, as opposed to failing for now.
var errAbsent = errors.New("the source does not have the file")

// A source puts a file on disk, and returns its path once the checksum is right.
type source interface {
	fetch(ctx context.Context, f file) (path string, err error)
}

// Get installs what a name stands for, unless an intact copy is there already, and returns its Path.
// It downloads the files, or takes them from fromDir if that is not empty.
// Of Speech's two models, one that the source does not have is left out. The path is "" if this system needs no such model.
func Get(ctx context.Context, name, fromDir string, progress Progress) (path string, err error) {
	parts, err := find(name)
	if err != nil {
		return "", err
	}
	if !parts[0].needed() {
		progress.say(i18n.T("Earshot speaks with this system's own voice, so there is nothing to download."))
		return "", nil
	}
	absent := map[string]error{}
	for _, m := range slices.Backward(parts) { // the small one first, so that dictation works sooner
		err := m.get(ctx, fromDir, progress)
		switch {
		case err == nil:
			removeLeftovers(m.path())
		case errors.Is(err, errAbsent):
			absent[m.name] = err
		default:
			return "", err
		}
	}
	if len(absent) == len(parts) {
		return "", absent[parts[len(parts)-1].name]
	}
	for name := range absent {
		progress.say(i18n.Tf("The model %s is not available from there, so dictation will do without it.", name))
	}
	return Path(name)
}

func (m model) get(ctx context.Context, fromDir string, progress Progress) error {
	for _, f := range m.beside {
		if err := (model{ready: f}).get(ctx, fromDir, progress); err != nil {
			return err
		}
	}
	if intact(m.path()) {
		return nil
	}
	work, err := openWorkFolder(ctx, m.path())
	if err != nil {
		return err
	}
	defer work.close()
	switch {
	case intact(m.path()): // another process has just installed it
		return nil
	case fromDir != "":
		return m.takeFrom(ctx, folder(fromDir), work)
	}
	hub := network{work.dir, progress}
	path, err := hub.fetch(ctx, m.ready)
	if err == nil {
		return work.install(path)
	}
	if !errors.Is(err, errAbsent) || m.convert == nil {
		return err
	}
	return m.convertFrom(ctx, hub, work)
}

func (m model) takeFrom(ctx context.Context, dir folder, work *workFolder) error {
	path := filepath.Join(string(dir), m.ready.name)
	in, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) && m.convert != nil {
		return m.convertFrom(ctx, dir, work)
	}
	if err != nil {
		return dir.failure(err)
	}
	defer in.Close()
	if m.copyChecked != nil {
		return work.write(func(out io.Writer) error { return m.copyChecked(out, in) })
	}
	if _, err := dir.fetch(ctx, m.ready); err != nil {
		return err
	}
	return work.write(func(out io.Writer) error {
		_, err := io.Copy(out, in)
		return err
	})
}

// convertFrom reads the weights as a stream, so it needs little memory.
func (m model) convertFrom(ctx context.Context, from source, work *workFolder) error {
	var small [][]byte
	last := len(m.originals) - 1
	for _, f := range m.originals[:last] {
		path, err := from.fetch(ctx, f)
		if err != nil {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return notices.ModelInvalid.Errorf("%v", err)
		}
		small = append(small, data)
	}
	path, err := from.fetch(ctx, m.originals[last])
	if err != nil {
		return err
	}
	weights, err := os.Open(path)
	if err != nil {
		return notices.ModelInvalid.Errorf("%v", err)
	}
	defer weights.Close()
	defer context.AfterFunc(ctx, func() { _ = weights.Close() })()
	return work.write(func(out io.Writer) error { return m.convert(out, small, weights) })
}

// folder holds files that the user fetched.
type folder string

func (dir folder) fetch(_ context.Context, f file) (string, error) {
	path := filepath.Join(string(dir), f.name)
	sum, err := sumOf(path)
	if err != nil {
		return "", dir.failure(err)
	}
	switch {
	case slices.Contains(f.sums, sum):
		return path, nil
	case f.bytes == 0: // every model's folder has a config.json and a tokenizer.json, so this is another model's
		return "", absentError{wrongChecksum(f)}
	}
	return "", wrongChecksum(f)
}

func (folder) failure(err error) error {
	failure := notices.ModelInvalid.Errorf("%v; docs/voices.md lists the files that the folder needs", err)
	if errors.Is(err, fs.ErrNotExist) {
		return absentError{failure}
	}
	return failure
}

// absentError is a coded error that is also errAbsent.
type absentError struct{ error }

func (e absentError) Unwrap() []error { return []error{e.error, errAbsent} }

func wrongChecksum(f file) error {
	return notices.ModelInvalid.Errorf("%s has the wrong checksum", f.name)
}
