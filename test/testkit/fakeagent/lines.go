package fakeagent

import (
	"bytes"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
)

// quiet takes the SDK's log, which would complain of the broken lines that tests send on purpose.
var quiet = slog.New(slog.DiscardHandler)

// lineLog keeps the lines that one end has received.
type lineLog struct {
	mu    sync.Mutex
	lines []string
}

// Lines returns every line received, as it came.
func (l *lineLog) Lines() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.lines)
}

// record returns a reader that logs each line before the SDK sees it.
func (l *lineLog) record(r io.Reader) io.Reader {
	var unfinished []byte
	return io.TeeReader(r, writerFunc(func(p []byte) (int, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		unfinished = append(unfinished, p...)
		whole := bytes.LastIndexByte(unfinished, '\n') + 1
		l.lines = slices.AppendSeq(l.lines, strings.Lines(string(unfinished[:whole])))
		unfinished = unfinished[whole:]
		return len(p), nil
	}))
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }
