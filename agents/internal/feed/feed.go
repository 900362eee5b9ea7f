// Package feed holds a session's state, and hands the newest to its reader.
package feed

import (
	"sync"

	"earshot/agents"
)

// Feed is the reading half of an agents.Session. It never makes its back end wait, and is safe for concurrent use.
type Feed struct {
	mu     sync.Mutex
	state  agents.State
	unread chan agents.State
	closed bool
}

// New returns the feed of an idle session.
func New(info agents.Info) *Feed {
	return &Feed{state: agents.State{Info: info}, unread: make(chan agents.State, 1)}
}

// State returns the newest state.
func (f *Feed) State() agents.State {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state
}

// Info implements agents.Session.
func (f *Feed) Info() agents.Info { return f.State().Info }

// States implements agents.Session.
func (f *Feed) States() <-chan agents.State { return f.unread }

// Update changes the state, which takes the place of one that has not been read.
func (f *Feed) Update(change func(*agents.State)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return
	}
	change(&f.state)
	select {
	case <-f.unread:
	default:
	}
	f.unread <- f.state
}

// Close ends the feed, whose last state can still be read. Call it once.
func (f *Feed) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	close(f.unread)
}
