package console

import (
	"io"
	"sync"

	"earshot/internal/bounded"
)

const keptLog = 4 << 10 // bytes

// Log takes the agent's standard error. It shows it during start-up, when it may ask the user to sign in,
// and then only keeps its end: agents print stack traces there even when all is well.
type Log struct {
	mu    sync.Mutex
	w     io.Writer
	quiet bool
	tail  []byte
}

// NewLog returns a log that is shown on w.
func NewLog(w io.Writer) *Log { return &Log{w: harmless(w)} }

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.quiet {
		return l.w.Write(p)
	}
	l.tail = bounded.Last(append(l.tail, p...), keptLog)
	return len(p), nil
}

// ShowKept shows what was held back, for an agent that has failed.
func (l *Log) ShowKept() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.w.Write(l.tail)
}

func (l *Log) hush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.quiet = true
}
