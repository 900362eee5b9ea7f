// Package mirror carries unsent drafts over a restart, in one file in the user's private runtime folder.
// Where that folder is on disk, the file is sealed with a key from the keyring.
package mirror

import (
	"bytes"
	"sync"
	"time"

	"earshot/internal/notices"
)

const (
	// closeWait is as long as a slow keyring or disk can delay quitting.
	closeWait = 2 * time.Second
	// retryWait follows a failed write. A virus scanner, for one, holds a new file for a moment.
	retryWait = time.Second
)

// Mirror keeps the file equal to the content that it was given last.
type Mirror struct {
	file   file
	warn   func(error)
	warned map[notices.Code]bool

	mu      sync.Mutex
	content []byte
	// written is closed once a write of content has been tried.
	written chan struct{}

	changed chan struct{}
	closing chan struct{}
	done    chan struct{}
	once    sync.Once
}

// Open reads what the last run left, or nil. Only the one running tray calls it.
// warn gets coded errors, during Open or from another goroutine, each cause once until a write succeeds again.
//
// A file that cannot be opened now is kept for a later start: left is nil, and this run's Save does nothing.
func Open(warn func(error)) (m *Mirror, left []byte) { return open(systemKey, warn) }

func open(source keySource, warn func(error)) (*Mirror, []byte) {
	m := &Mirror{
		file: file{keys: keyCache{source: source}}, warn: warn, warned: map[notices.Code]bool{},
		changed: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	left, err := m.file.read()
	if err != nil {
		m.warnOnce(err)
	}
	go m.run()
	return m, left
}

// Save never blocks: the latest content is written at once, atomically, on the mirror's own goroutine.
// nil removes the file. The channel is closed once the write has been tried.
func (m *Mirror) Save(content []byte) (written <-chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.content = bytes.Clone(content)
	if m.written == nil {
		m.written = make(chan struct{})
	}
	select {
	case m.changed <- struct{}{}:
	default:
	}
	return m.written
}

// Close writes what is outstanding, within a short deadline.
func (m *Mirror) Close() {
	m.once.Do(func() { close(m.closing) })
	select {
	case <-m.done:
	case <-time.After(closeWait):
	}
}

func (m *Mirror) run() {
	defer close(m.done)
	var err error
	for {
		// A missing key is not retried on a timer, because asking for it may open a prompt.
		var retry <-chan time.Time
		if notices.CodeOf(err) == notices.MirrorNotWritten {
			retry = time.After(retryWait)
		}
		select {
		case <-m.changed:
		case <-retry:
		case <-m.closing:
			if err != nil || len(m.changed) > 0 {
				_ = m.flush()
			}
			return
		}
		err = m.flush()
	}
}

// flush writes the latest content, and warns of the error that it returns.
func (m *Mirror) flush() error {
	m.mu.Lock()
	content, written := m.content, m.written
	m.written = nil
	m.mu.Unlock()
	if written != nil {
		defer close(written)
	}
	err := m.file.replace(content)
	if err != nil {
		err = notices.MirrorNotWritten.Wrap(err)
		m.warnOnce(err)
	} else if content != nil {
		clear(m.warned)
	}
	return err
}

func (m *Mirror) warnOnce(err error) {
	if code := notices.CodeOf(err); !m.warned[code] {
		m.warned[code] = true
		m.warn(err)
	}
}
