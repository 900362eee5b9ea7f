// Package bridge is the far end of a link: it offers this host's sessions to trays elsewhere.
//
// It outlives a link, so a tray that comes back hears how a turn ended meanwhile and can still answer a question.
package bridge

import (
	"context"
	"crypto/rand"
	"io"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"earshot/agents"
	"earshot/agents/focus"
	"earshot/agents/link"
)

const (
	// With no link, the bridge waits longestWait while it has sessions, and otherwise shortWait.
	longestWait = 24 * time.Hour
	shortWait   = 10 * time.Second
	// lookPause keeps tmux from being asked more often than the tray would listen.
	lookPause = 100 * time.Millisecond
)

// Bridge is safe for concurrent use.
type Bridge struct {
	greeting link.Greeting
	// alive bounds the work that a tray has asked for. A link that drops must not stop a prompt half typed.
	alive          context.Context
	moved, changed chan struct{}

	looking   sync.Mutex
	terminals focus.Terminals

	mu       sync.Mutex
	sessions map[string]*followed
	trays    map[*link.Client]bool
	// left is true if the last thing that any tray said was that it would not be back soon.
	left bool
}

// followed is a session with what the trays were last told of it.
type followed struct {
	agents.Session
	conversation string
	report       link.Report
}

// New returns a bridge that works until ctx ends. build is the Greeting's.
func New(ctx context.Context, wrappers *link.Terminals, build string) *Bridge {
	b := &Bridge{
		greeting: link.Greeting{Version: link.Version, Program: link.BridgeProgram, Build: build},
		alive:    ctx, moved: make(chan struct{}, 1), changed: make(chan struct{}, 1),
		sessions: map[string]*followed{}, trays: map[*link.Client]bool{},
	}
	b.terminals = focus.Terminals{Wrappers: wrappers, Moved: b.Moved}
	go b.watchTerminals()
	return b
}

func wake(sleeper chan<- struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

// Moved says that a terminal may be showing something else.
func (b *Bridge) Moved() { wake(b.moved) }

// Attach takes a session in, and does not block.
func (b *Bridge) Attach(session agents.Session) {
	info := session.Info()
	f := &followed{Session: session, conversation: rand.Text()}
	b.mu.Lock()
	b.sessions[info.ID] = f
	b.publishLocked(f, link.Report{Session: &agents.State{Info: info}})
	b.mu.Unlock()
	b.Moved()
	wake(b.changed)
	go func() {
		for state := range session.States() {
			b.mu.Lock()
			b.publishLocked(f, link.Report{Session: &state, Viewers: f.report.Viewers})
			b.mu.Unlock()
			if state.Info != info {
				info = state.Info
				b.Moved()
			}
		}
		b.mu.Lock()
		b.publishLocked(f, link.Report{Session: &agents.State{Info: info}, Gone: true})
		b.mu.Unlock()
		b.Moved()
		wake(b.changed)
	}()
}

// publishLocked ignores a session that another has taken the place of, and a report that is no news.
func (b *Bridge) publishLocked(f *followed, report link.Report) {
	id := report.Session.Info.ID
	report.Conversation = f.conversation
	if b.sessions[id] != f || reflect.DeepEqual(report, f.report) {
		return
	}
	if report.Gone {
		delete(b.sessions, id)
	}
	f.report = report
	for tray := range b.trays {
		tray.Publish(report)
	}
}

func (b *Bridge) watchTerminals() {
	for {
		select {
		case <-b.alive.Done():
			return
		case <-b.moved:
			b.look()
			time.Sleep(lookPause)
		}
	}
}

// look tells the trays which sessions the terminals show.
func (b *Bridge) look() {
	b.looking.Lock()
	defer b.looking.Unlock()
	var sessions []agents.Session
	b.mu.Lock()
	for _, f := range b.sessions {
		sessions = append(sessions, f.Session)
	}
	b.mu.Unlock()
	found := b.terminals.Look(b.alive, sessions)
	b.mu.Lock()
	defer b.mu.Unlock()
	for id, viewers := range found {
		if f := b.sessions[id]; f != nil && !viewers.Equal(f.report.Viewers) {
			b.publishLocked(f, link.Report{Session: f.report.Session, Viewers: viewers})
		}
	}
}

// Serve talks to one tray until the stream or ctx ends, or the tray falls silent.
func (b *Bridge) Serve(ctx context.Context, stream io.ReadWriteCloser) {
	tray := &link.Client{}
	b.mu.Lock()
	b.trays[tray], b.left = true, false
	for _, id := range slices.Sorted(maps.Keys(b.sessions)) {
		tray.Publish(b.sessions[id].report)
	}
	b.mu.Unlock()
	wake(b.changed)

	// A laptop that goes to sleep closes nothing.
	silence := time.AfterFunc(link.BridgeSilence, func() { _ = stream.Close() })
	defer silence.Stop()
	tray.Serve(ctx, overheard{stream, func() {
		silence.Reset(link.BridgeSilence)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.left = false
	}}, b.greeting, b.perform)

	b.mu.Lock()
	delete(b.trays, tray)
	b.mu.Unlock()
	wake(b.changed)
}

// overheard calls heard whenever something arrives.
type overheard struct {
	io.ReadWriteCloser
	heard func()
}

func (o overheard) Read(p []byte) (int, error) {
	n, err := o.ReadWriteCloser.Read(p)
	if n > 0 {
		o.heard()
	}
	return n, err
}

// Wait returns when the bridge is no longer needed, or its context ends.
func (b *Bridge) Wait() {
	for alone := time.Now(); ; {
		b.mu.Lock()
		linked, left, empty := len(b.trays) > 0, b.left, len(b.sessions) == 0
		b.mu.Unlock()
		var over <-chan time.Time
		switch {
		case linked:
		case left:
			return
		case empty:
			over = time.After(shortWait)
		default:
			over = time.After(longestWait - time.Since(alone))
		}
		select {
		case <-b.alive.Done():
			return
		case <-over:
			return
		case <-b.changed:
		}
		if linked {
			alone = time.Now()
		}
	}
}
