// Package focus works out which sessions are in front, from the active window, tmux's current panes
// and the focus reports that reach `earshot run`. It is woken by changes, and never polls.
package focus

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
	"earshot/agents/link"
	"earshot/internal/desktop/focus"
)

// settle is how long a window must stay in front, so that alt-tabbing past a session does not select it.
const settle = 350 * time.Millisecond

const rewatchPause = 5 * time.Second

// Tracker is safe for concurrent use.
type Tracker struct {
	wrappers *link.Terminals
	moved    chan struct{}

	mu       sync.Mutex
	sessions map[string]agents.Session // all of them Placed
}

// New returns a tracker that reports nothing until Run.
func New(wrappers *link.Terminals) *Tracker {
	return &Tracker{wrappers: wrappers, moved: make(chan struct{}, 1), sessions: map[string]agents.Session{}}
}

// Follow returns a session to be used in place of the given one, whose states tell the tracker when it changes or ends.
func (t *Tracker) Follow(session agents.Session) agents.Session {
	if _, placed := session.(agents.Placed); !placed {
		return session
	}
	info := session.Info()
	id, f := info.ID, followed{session, make(chan agents.State)}
	t.mu.Lock()
	t.sessions[id] = session
	t.mu.Unlock()
	t.Moved()
	go func() {
		defer close(f.states)
		for state := range session.States() {
			f.states <- state
			if state.Info != info {
				info = state.Info
				t.Moved()
			}
		}
		t.mu.Lock()
		if t.sessions[id] == session {
			delete(t.sessions, id)
		}
		t.mu.Unlock()
		t.Moved()
	}()
	return f
}

type followed struct {
	agents.Session
	states chan agents.State
}

func (f followed) States() <-chan agents.State { return f.states }

// Moved says that something else may be in front.
func (t *Tracker) Moved() {
	select {
	case t.moved <- struct{}{}:
	default:
	}
}

// Run calls report with the ids of the sessions in front, or none, whenever that changes, until ctx ends.
func (t *Tracker) Run(ctx context.Context, report func(ids []string)) {
	windows := focus.Watch(ctx, t.Moved)
	servers := watched{}
	var last []string
	for t.settled(ctx) {
		t.mu.Lock()
		sessions := slices.Collect(maps.Values(t.sessions))
		t.mu.Unlock()
		if len(sessions) == 0 && len(servers) == 0 {
			last = nil
			continue
		}
		clients := map[tmux.Server][]tmux.Client{}
		d := desktop{
			front: windows.Front(), lineage: proc.Lineage, pane: tmux.PaneOf, wrapper: t.wrappers.Focus,
			clients: func(server tmux.Server) []tmux.Client {
				if _, known := clients[server]; !known {
					clients[server] = server.Clients(ctx)
				}
				return clients[server]
			},
		}
		ids := d.inFront(sessions)
		servers.keep(ctx, clients, t.Moved)
		if !slices.Equal(ids, last) {
			last = ids
			report(ids)
		}
	}
}

// settled waits for a move and then for quiet, and reports false when ctx ends.
func (t *Tracker) settled(ctx context.Context) bool {
	var quiet <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false
		case <-t.moved:
			quiet = time.After(settle)
		case <-quiet:
			return true
		}
	}
}

// watched are the tmux servers that hold a session.
type watched map[tmux.Server]context.CancelFunc

func (w watched) keep(ctx context.Context, needed map[tmux.Server][]tmux.Client, moved func()) {
	for server, stop := range w {
		if _, ok := needed[server]; !ok {
			stop()
			delete(w, server)
		}
	}
	for server := range needed {
		if w[server] == nil {
			watching, stop := context.WithCancel(ctx)
			w[server] = stop
			go func() {
				for {
					server.Watch(watching, moved)
					if watching.Err() != nil {
						return
					}
					time.Sleep(rewatchPause) // The server has stalled, and may recover.
				}
			}()
		}
	}
}
