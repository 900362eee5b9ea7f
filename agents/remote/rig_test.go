package remote

import (
	"bufio"
	"context"
	"io"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/agents/internal/feed"
	"earshot/agents/link"
	"earshot/agents/remote/bridge"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// rig is the real tray's end and the real bridge, over a wire that can be cut or muted, on a fake clock.
type rig struct {
	t      *testing.T
	links  *Links
	bridge *bridge.Bridge
	// slowTray is how long the tray takes over a report.
	slowTray time.Duration

	mu sync.Mutex
	// serve is the far end of the next links, unless they fail with refusal.
	serve     func(net.Conn)
	refusal   error
	wire      *wire
	dials     []time.Time
	sessions  []agents.Session
	standings []Standing
}

// wire ends after budget bytes in either direction, if that is positive. Once muted it carries nothing, and stays open.
type wire struct {
	net.Conn
	mu     sync.Mutex
	budget int
	muted  bool
}

func (w *wire) pass(n int) (passed int, muted bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.budget < 0:
		n = 0
	case w.budget > n:
		w.budget -= n
	case w.budget > 0:
		n, w.budget = w.budget, -1
	}
	return n, w.muted
}

func (w *wire) closeIfSpent() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.budget < 0 {
		_ = w.Close()
	}
}

func (w *wire) Read(p []byte) (int, error) {
	for {
		n, err := w.Conn.Read(p)
		n, muted := w.pass(n)
		w.closeIfSpent()
		if err != nil || !muted {
			return n, err
		}
	}
}

func (w *wire) Write(p []byte) (int, error) {
	n, muted := w.pass(len(p))
	if muted {
		return n, nil
	}
	defer w.closeIfSpent()
	return w.Conn.Write(p[:n])
}

func (r *rig) onWire(change func(*wire)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wire.mu.Lock()
	defer r.wire.mu.Unlock()
	change(r.wire)
}

func (r *rig) cut() {
	r.onWire(func(w *wire) { _ = w.Close() })
	synctest.Wait()
}

func (r *rig) refuse(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refusal = err
}

func (r *rig) dial(_ context.Context, _ protocol.Remote, allowed allowance) (*conn, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dials = append(r.dials, time.Now())
	if r.refusal != nil {
		return nil, r.refusal
	}
	near, far := net.Pipe()
	go r.serve(far)
	c := newConn()
	r.wire = &wire{Conn: near}
	context.AfterFunc(c.ended, func() { _ = near.Close() })
	lines := bufio.NewReader(allowed.reader(c.ended, r.wire))
	_, _, err := readGreeting(lines)
	c.carry(lines, r.wire, allowed)
	return c, err
}

func withRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t}
		r.links = NewLinks(Tray{
			Attach: func(s agents.Session) {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.sessions = append(r.sessions, s)
			},
			Moved: func() {}, CatchUp: func() { time.Sleep(r.slowTray) },
			Changed: func(now Standing) {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.standings = append(r.standings, now)
			},
		})
		r.links.dial = r.dial
		ctx, end := context.WithCancel(t.Context())
		r.startBridge(ctx)
		defer time.Sleep(time.Minute)
		defer end()
		defer r.links.Close()
		test(r)
	})
}

func (r *rig) startBridge(ctx context.Context) {
	b := bridge.New(ctx, &link.Terminals{}, "")
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bridge, r.serve = b, func(far net.Conn) { b.Serve(ctx, far) }
}

// impersonate puts a function in the bridge's place. What it is sent is dropped.
func (r *rig) impersonate(speak func(io.Writer)) {
	r.serve = func(far net.Conn) {
		go func() { _, _ = io.Copy(io.Discard, far) }()
		_, _ = io.WriteString(far, `{"version":1,"program":"x","process":1}`+"\n")
		speak(far)
	}
}

var box = protocol.Remote{Name: "box", Command: []string{"ssh", "box"}}

func (r *rig) connect() {
	r.links.Keep([]protocol.Remote{box})
	synctest.Wait()
}

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) attached() []agents.Session {
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.sessions)
}

func (r *rig) attempts() []time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.dials)
}

func (r *rig) urgent() (codes []notices.Code) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.standings {
		if s.Urgent {
			codes = append(codes, s.Trouble.Code)
		}
	}
	return codes
}

// closed reads a session's last state, and reports whether it was the last.
func closed(s agents.Session) bool {
	for {
		select {
		case _, open := <-s.States():
			if !open {
				return true
			}
		default:
			return false
		}
	}
}

// agent is a session on the far side.
type agent struct {
	*feed.Feed
	mu      sync.Mutex
	did     []string
	refusal error
}

func (r *rig) open(id string) *agent {
	a := &agent{Feed: feed.New(agents.Info{ID: id, Agent: "Claude", Folder: "/project", Stops: true})}
	r.bridge.Attach(a)
	r.t.Cleanup(a.Close)
	synctest.Wait()
	return a
}

// reply is a whole turn.
func (a *agent) reply(text string) {
	a.Update(func(s *agents.State) {
		s.Begin()
		s.End(agents.TurnCompleted, text)
	})
	synctest.Wait()
}

func (a *agent) do(what string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.refusal == nil {
		a.did = append(a.did, what)
	}
	return a.refusal
}

func (a *agent) done() []string {
	synctest.Wait()
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.did)
}

func (a *agent) Submit(_ context.Context, text string) error        { return a.do(text) }
func (a *agent) Append(_ context.Context, typed, text string) error { return a.do(typed + "+" + text) }
func (a *agent) Stop(context.Context) error                         { return a.do("stop") }
func (a *agent) Command(_ context.Context, name string) error       { return a.do("/" + name) }
func (a *agent) Answer(_ context.Context, id string, labels [][]string) error {
	return a.do(id + "=" + labels[0][0])
}
