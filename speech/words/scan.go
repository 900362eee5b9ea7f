package words

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// These bound a scan's time. The files that changed last are read first.
const (
	mostFilesRead = 20_000
	mostBytesRead = 32 << 20
	largestFile   = 512 << 10
	mostLongPaths = 20_000
)

// Scan indexes the project in dir: its paths, identifiers, branches and dependencies. It takes less than one core.
func Scan(ctx context.Context, dir string) (*Index, error) {
	paths, branches, err := list(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("listing the project's files: %w", err)
	}
	b := newBuilder()
	b.phrases = make([]uint8, phraseSlots)
	for _, branch := range branches {
		b.add(branch, dependency)
		b.add(path.Base(branch), dependency)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	pace := pacer{since: time.Now()}
	var sources []source
	for i, name := range paths {
		if err := pace.rest(ctx); err != nil {
			return nil, err
		}
		b.addPath(name, i < mostLongPaths)
		if s, ok := sourceAt(dir, name); ok {
			sources = append(sources, s)
		}
	}
	slices.SortStableFunc(sources, func(a, b source) int {
		return cmp.Or(cmp.Compare(b.format, a.format), cmp.Compare(b.changed, a.changed))
	})
	var content bytes.Buffer
	read := 0
	for _, s := range sources[:min(len(sources), mostFilesRead)] {
		if err := pace.rest(ctx); err != nil {
			return nil, err
		}
		// A file that has gone or cannot be read only costs its names.
		if read < mostBytesRead && readInto(&content, filepath.Join(dir, s.path)) == nil {
			read += content.Len()
			b.harvest(strings.TrimPrefix(content.String(), "\ufeff"), s.format)
		}
	}
	return b.index(), nil
}

// addPath adds a file's name and its folder's, and with long also the ways to say both together.
func (b *builder) addPath(name string, long bool) {
	dir, base := path.Dir(name), path.Base(name)
	b.add(base, file)
	if dir == "." {
		return
	}
	b.add(path.Base(dir), folder)
	if long {
		b.add(dir, folder)
		b.add(name, file)
		b.add(path.Base(dir)+"/"+base, file)
	}
}

type source struct {
	path    string
	format  format
	changed int64
}

// sourceAt reports whether a file is worth reading. Links are not, since they may lead out of the project.
func sourceAt(dir, name string) (source, bool) {
	s := source{path: name, format: formatOf(name)}
	if s.format == unread {
		return s, false
	}
	info, err := os.Lstat(filepath.Join(dir, name))
	if err != nil {
		return s, false
	}
	s.changed = info.ModTime().Unix()
	return s, info.Mode().IsRegular() && info.Size() <= largestFile
}

func readInto(content *bytes.Buffer, name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	content.Reset()
	_, err = content.ReadFrom(io.LimitReader(f, largestFile))
	return err
}

// A pacer leaves a fifth of the time to others, such as the recogniser.
type pacer struct{ since time.Time }

func (p *pacer) rest(ctx context.Context) error {
	if time.Since(p.since) > 20*time.Millisecond {
		time.Sleep(5 * time.Millisecond)
		p.since = time.Now()
	}
	return ctx.Err()
}
