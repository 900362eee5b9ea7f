// Package focus works out which sessions are in front, from the active window, tmux's current panes
// and the focus reports that reach `earshot run`. It is woken by changes, and never polls. It also brings a session to the front.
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
	// LookingAt, if set before Run, hears which session the user has before their eyes, whenever that changes.
	// It is "" for none, and when that is not sure.
	LookingAt func(id string)
	// HostShows, which must be set before Run if there are far sessions, is called in place of Run's report for a
	// change that may be only another host's doing. since is when the user was last seen to move.
	HostShows func(ids []string, since time.Time)

	wrappers *link.Terminals
	moved    chan struct{}
	changed  chan struct{}
	raises   chan raiseRequest

	mu       sync.Mutex
	sessions map[string]agents.Session // all of them Placed
}

// New returns a tracker that reports nothing until Run.
func New(wrappers *link.Terminals) *Tracker {
	return &Tracker{
		wrappers: wrappers, moved: make(chan struct{}, 1), changed: make(chan struct{}, 1),
		raises: make(chan raiseRequest), sessions: map[string]agents.Session{},
	}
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
	t.Changed()
	go func() {
		defer close(f.states)
		for state := range session.States() {
			f.states <- state
			if state.Info != info {
				info = state.Info
				t.Changed()
			}
		}
		t.mu.Lock()
		if t.sessions[id] == session {
			delete(t.sessions, id)
		}
		t.mu.Unlock()
		t.Changed()
	}()
	if far, ok := session.(agents.Far); ok {
		return followedFar{f, far}
	}
	return f
}

type followedFar struct {
	followed
	agents.Far
}

type followed struct {
	agents.Session
	states chan agents.State
}

func (f followed) States() <-chan agents.State { return f.states }

// Append is only called after a HalfTyped error, which only an Appender gives.
func (f followed) Append(ctx context.Context, typed, text string) error {
	return f.Session.(agents.Appender).Append(ctx, typed, text)
}

// Moved says that the user may have brought something else to the front.
func (t *Tracker) Moved() { wake(t.moved) }

// Changed says that a session has come, gone or changed. Unlike Moved it never puts a look off,
// so a session that keeps changing cannot hold the focus while the user goes elsewhere.
func (t *Tracker) Changed() { wake(t.changed) }

func wake(run chan<- struct{}) {
	select {
	case run <- struct{}{}:
	default:
	}
}

// Run calls report with the ids of the sessions in front, or none, whenever the user changes that, until ctx ends.
func (t *Tracker) Run(ctx context.Context, report func(ids []string)) {
	r := &run{Tracker: t, windows: focus.Watch(ctx, t.Moved), servers: watched{}, report: report, seenIn: map[string]string{}}
	var quiet <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.moved:
			quiet, r.stirred = time.After(settle), true
		case <-t.changed:
			if quiet == nil {
				quiet = time.After(settle)
			}
		case request := <-t.raises:
			request.done <- r.raise(ctx, request.id)
			quiet = time.After(settle)
		case <-quiet:
			quiet = nil
			r.look(ctx)
		}
	}
}

// run is what Run's goroutine alone knows.
type run struct {
	*Tracker
	windows focus.Watcher
	servers watched
	report  func(ids []string)

	last view
	// place is where the user has been since movedAt. stirred is true if Moved was called after the last look.
	place   place
	movedAt time.Time
	stirred bool
	// seenIn has the window in which each session was last known to be, for terminals that do not name theirs.
	seenIn map[string]string
	// raised is the window that a raise left in front, until the next look.
	raised *focus.Front
}

// place is what the user has in front, as far as no other host has a say in it.
type place struct {
	pid    int
	window string
	local  []string
}

// moveTo reports whether the user has moved. With no session the window is not looked at, so any stir counts.
func (r *run) moveTo(now place) (moved bool) {
	otherWindow := now.pid == 0 || now.pid != r.place.pid || now.window != r.place.window
	moved = r.stirred && otherWindow || !slices.Equal(now.local, r.place.local)
	r.place, r.stirred = now, false
	if moved {
		r.movedAt = time.Now()
	}
	return moved
}

func isFar(session agents.Session) bool { return session.Info().Host != "" }

func (r *run) look(ctx context.Context) {
	r.mu.Lock()
	sessions := maps.Clone(r.sessions)
	r.mu.Unlock()
	var now, near view
	var front focus.Front
	if len(sessions) > 0 || len(r.servers) > 0 {
		front = r.windows.Front()
		clients := tmuxClients{}
		d := desktop{
			front: front, windows: r.windows.Windows, lineage: proc.Lineage, pane: tmux.PaneOf, wrapper: r.wrappers.Focus,
			clients: clients.of(ctx),
		}
		all := slices.Collect(maps.Values(sessions))
		now = d.view(all)
		near = now
		if slices.ContainsFunc(all, isFar) {
			near = d.view(slices.DeleteFunc(all, isFar))
		}
		r.servers.keep(ctx, clients, r.Moved)
	}
	maps.DeleteFunc(r.seenIn, func(id, _ string) bool { return sessions[id] == nil })
	if now.lookingAt != "" {
		r.seenIn[now.lookingAt] = front.Window
	}

	// A raise can leave another session showing, such as a terminal's other tab. That was not the user's choice.
	ourDoing := r.raised != nil && r.raised.PID == front.PID && r.raised.Window == front.Window
	moved := r.moveTo(place{front.PID, front.Window, near.inFront})
	switch {
	case ourDoing || slices.Equal(now.inFront, r.last.inFront):
	case moved || slices.Equal(now.inFront, near.inFront):
		r.report(now.inFront)
	default:
		r.HostShows(now.inFront, r.movedAt)
	}
	if now.lookingAt != r.last.lookingAt && r.LookingAt != nil {
		r.LookingAt(now.lookingAt)
	}
	r.last, r.raised = now, nil
}

// tmuxClients are the answers of the servers that one look has asked.
type tmuxClients map[tmux.Server][]tmux.Client

func (known tmuxClients) of(ctx context.Context) func(tmux.Server) []tmux.Client {
	return func(server tmux.Server) []tmux.Client {
		if _, asked := known[server]; !asked {
			known[server] = server.Clients(ctx)
		}
		return known[server]
	}
}

// watched are the tmux servers that hold a session.
type watched map[tmux.Server]context.CancelFunc

func (w watched) keep(ctx context.Context, needed tmuxClients, moved func()) {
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
