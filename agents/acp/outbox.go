package acp

import (
	"io"
	"sync"
)

// outbox writes lines to the editor or the agent in order. It stays short because the reader that
// fills it waits for it to drain before it reads on, and the tray adds only a line or two per turn.
type outbox struct {
	mu      sync.Mutex
	changed sync.Cond
	lines   [][]byte
	closed  bool
}

func newOutbox(w io.Writer) *outbox {
	o := &outbox{}
	o.changed.L = &o.mu
	go o.run(w)
	return o
}

func (o *outbox) put(line []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closed {
		o.lines = append(o.lines, line)
		o.changed.Broadcast()
	}
}

func (o *outbox) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.lines) > 0 && !o.closed {
		o.changed.Wait()
	}
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.changed.Broadcast()
}

func (o *outbox) run(w io.Writer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for !o.closed {
		if len(o.lines) == 0 {
			o.changed.Wait()
			continue
		}
		line := o.lines[0]
		o.mu.Unlock()
		_, _ = w.Write(line) // a peer that has gone is noticed by its reader
		o.mu.Lock()
		o.lines[0], o.lines = nil, o.lines[1:]
		o.changed.Broadcast()
	}
}
