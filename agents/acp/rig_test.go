package acp_test

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/agents"
	"earshot/agents/acp"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
)

const bilingual = "Add a <b>\"login\"</b> page & test it.\n\n  然后修复登录页面的错误。\n\ttabs \\ 🙂"

// tray stands where Earshot's tray would, and can be stopped and started.
type tray struct {
	sessions chan agents.Session
	serving  sync.WaitGroup

	mu   sync.Mutex
	ctx  context.Context
	stop context.CancelFunc
}

func newTray(t *testing.T) *tray {
	y := &tray{sessions: make(chan agents.Session, 256)}
	t.Cleanup(y.serving.Wait)
	y.start(t)
	return y
}

func (y *tray) start(t *testing.T) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.ctx, y.stop = context.WithCancel(t.Context())
}

func (y *tray) serve(stream io.ReadWriteCloser) error {
	y.mu.Lock()
	defer y.mu.Unlock()
	ctx := y.ctx
	if ctx.Err() != nil {
		return errors.Join(ctx.Err(), stream.Close())
	}
	tray := link.Tray{Attach: func(s agents.Session) { y.sessions <- s }, Terminals: &link.Terminals{}}
	y.serving.Go(func() { tray.Serve(ctx, stream) })
	return nil
}

func (y *tray) dial(context.Context) (io.ReadWriteCloser, error) {
	ours, theirs := net.Pipe()
	return theirs, y.serve(ours)
}

// proxy is acp.Proxy running in this process.
type proxy struct {
	stdin  io.WriteCloser
	stdout io.Reader
	done   chan struct{}
	status int
	err    error
}

func startProxy(t *testing.T, dial func(context.Context) (io.ReadWriteCloser, error), command ...string) *proxy {
	stdin, toProxy := io.Pipe()
	fromProxy, stdout := io.Pipe()
	p := &proxy{stdin: toProxy, stdout: fromProxy, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		p.status, p.err = acp.Proxy(t.Context(), acp.ProxyOptions{Command: command, Stdin: stdin, Stdout: stdout, Dial: dial})
		_, _ = stdin.Close(), stdout.Close()
	}()
	t.Cleanup(func() { <-p.done })
	return p
}

// rig is an editor, the proxy, a scripted agent and a tray that has seen their session.
type rig struct {
	*watched
	tray   *tray
	agent  *fakeagent.Agent
	proxy  *proxy
	editor *fakeagent.Editor
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	return rigFor(t, fakeagent.Build(t), t.TempDir())
}

func rigFor(t *testing.T, program, folder string) *rig {
	r := &rig{tray: newTray(t), agent: fakeagent.Of(program)}
	r.proxy = startProxy(t, r.tray.dial, program)
	r.editor = fakeagent.Connect(t, r.proxy.stdout, r.proxy.stdin, folder)
	r.watched = watch(t, r.tray)
	return r
}

// watched is a session with a test's expectations of it.
type watched struct {
	agents.Session
	t      *testing.T
	seen   agents.State
	events []agents.Event // not yet expected
}

func watch(t *testing.T, y *tray) *watched {
	t.Helper()
	return &watched{Session: receive(t, y.sessions), t: t}
}

// expect reads exactly these kinds of event, and returns the last.
func (w *watched) expect(kinds ...agents.Kind) (event agents.Event) {
	w.t.Helper()
	for _, kind := range kinds {
		for len(w.events) == 0 {
			now := receive(w.t, w.States())
			if now.Info.ID == "" {
				w.events = append(w.events, agents.Event{}) // it is gone
			} else {
				w.seen, w.events = now, agents.Changes(w.seen, now)
			}
		}
		event, w.events = w.events[0], w.events[1:]
		if event.Kind != kind {
			w.t.Fatalf("got %+v, want %s", event, kind)
		}
	}
	return event
}

func (w *watched) expectGone() {
	w.t.Helper()
	w.expect("")
}

func (w *watched) submit(text string) error {
	ctx, cancel := context.WithTimeout(w.t.Context(), desktop.Patience)
	defer cancel()
	return w.Submit(ctx, text)
}

func (w *watched) send(text string) {
	w.t.Helper()
	wantCode(w.t, w.submit(text), "")
}

func (w *watched) sendInBackground(text string) <-chan error {
	result := make(chan error, 1)
	go func() { result <- w.submit(text) }()
	return result
}

func receive[T any](t *testing.T, c <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(desktop.Patience):
		t.Fatalf("timed out waiting for a %T", value)
	}
	return value
}

func wantCode(t *testing.T, err error, want notices.Code) {
	t.Helper()
	if notices.CodeOf(err) != want {
		t.Fatalf("got error %v, want code %q", err, want)
	}
}

func wantList(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func count(lines []string, part string) int { return strings.Count(strings.Join(lines, ""), part) }

func awaitLine(t *testing.T, lines func() []string, part string) {
	t.Helper()
	desktop.Await(t, part, func() bool { return count(lines(), part) > 0 })
}

// flush returns once the agent has read all that the editor wrote before.
func (r *rig) flush(id string) {
	r.t.Helper()
	r.editor.Write(`{"jsonrpc":"2.0","id":"` + id + `","method":"_ping"}` + "\n")
	awaitLine(r.t, r.editor.Lines, id)
}
