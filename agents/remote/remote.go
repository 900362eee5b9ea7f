// Package remote reaches agents on other hosts. It runs the user's command, such as `ssh devbox`, with `earshot bridge`
// added, and speaks the link protocol over its standard input and output. Package bridge is the far end.
//
// The far side is not trusted. It reports sessions, which get ids under its own name, and is sent only what the user
// sends to them. Nothing else that it says is acted on.
package remote

import (
	"context"
	"slices"
	"sync"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Tray is what the links report to. Only CatchUp may block.
type Tray struct {
	Attach func(agents.Session)
	// Moved says that a remote's terminals show something else.
	Moved func()
	// CatchUp returns once the tray has done the work that it has. It follows each report, so that the user's
	// own keys never wait behind a burst of them.
	CatchUp func()
	// Changed gives a remote's new standing.
	Changed func(Standing)
}

// Standing is how the link to a remote stands.
type Standing struct {
	Name  string
	State protocol.RemoteState
	// Trouble is why the last attempt failed, or a warning about a link that works.
	Trouble notices.Notice
	// Urgent is true once for a trouble that the user should hear of without looking.
	Urgent bool
}

// Links keeps a link to each remote. It is safe for concurrent use.
type Links struct {
	tray Tray
	dial dialer

	mu      sync.Mutex
	hosts   map[string]*host
	running sync.WaitGroup
	closed  bool
}

// NewLinks returns a set with no remote.
func NewLinks(tray Tray) *Links {
	return &Links{tray: tray, dial: dialBridge, hosts: map[string]*host{}}
}

// Keep links to these remotes from now on, and to no other.
func (l *Links) Keep(remotes []protocol.Remote) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for name, h := range l.hosts {
		if !slices.ContainsFunc(remotes, h.is) {
			h.stop()
			delete(l.hosts, name)
		}
	}
	for _, remote := range remotes {
		if l.hosts[remote.Name] == nil && !l.closed {
			ctx, stop := context.WithCancel(context.Background())
			h := newHost(remote, l.tray, l.dial, stop)
			l.hosts[remote.Name] = h
			l.running.Go(func() { h.run(ctx) })
		}
	}
}

// Retry has a link that is down tried now, and one that is up checked, as it must be after sleep.
func (l *Links) Retry(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if h := l.hosts[name]; h != nil {
		h.retry()
	}
}

// Close ends every link, and waits for their commands.
func (l *Links) Close() {
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	l.Keep(nil)
	l.running.Wait()
}
