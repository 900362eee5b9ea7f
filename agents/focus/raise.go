package focus

import (
	"context"
	"slices"
	"time"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/internal/desktop/focus"
	"earshot/internal/notices"
)

// A desktop that refuses to raise a window does not say so, and is given raiseLimit.
const (
	raiseLimit = 5 * time.Second
	raisePause = 20 * time.Millisecond
)

type raiseRequest struct {
	id   string
	done chan error
}

// Raise brings a session's window to the front and selects its tmux pane. It blocks, and needs Run.
// What comes to the front because of it is not reported, so the caller moves Earshot's focus itself.
func (t *Tracker) Raise(ctx context.Context, id string) error {
	t.mu.Lock()
	far, elsewhere := t.sessions[id].(agents.Far)
	t.mu.Unlock()
	if elsewhere { // here, so that Run never waits for another host
		if err := far.Uncover(ctx); err != nil {
			return err
		}
	}
	request := raiseRequest{id, make(chan error, 1)}
	select {
	case t.raises <- request:
		return <-request.done
	case <-ctx.Done():
		return notices.RaiseFailed.Wrap(ctx.Err())
	}
}

func (r *run) raise(ctx context.Context, id string) error {
	r.mu.Lock()
	session := r.sessions[id]
	r.mu.Unlock()
	err := noWindow()
	if session == nil {
		return err
	}
	defer func() { r.raised = new(r.windows.Front()) }()
	for _, pid := range session.(agents.Placed).Processes() {
		var window focus.Window
		window, err = r.uncover(ctx, pid, r.seenIn[id])
		if err == nil {
			return r.bringForward(window)
		}
	}
	return err
}

func noWindow() error { return notices.RaiseFailed.Errorf("it has no window that Earshot can find") }

// uncover returns the window that shows a process, and selects the tmux panes on the way.
func (r *run) uncover(ctx context.Context, pid int, seenIn string) (focus.Window, error) {
	all := r.windows.Windows()
	found, err := selectPanes(ctx, pid, func(p proc.Process) bool { return len(windowsOf(p.PID, all)) > 0 })
	switch {
	case err != nil:
		return focus.Window{}, err
	case found.ancestor.PID == 0:
		return focus.Window{}, noWindow()
	}
	return likeliest(windowsOf(found.ancestor.PID, all), found.child.Getenv("WINDOWID"), seenIn), nil
}

// likeliest is the window with the first of the ids that one has, or else the topmost.
func likeliest(windows []focus.Window, ids ...string) focus.Window {
	for _, id := range ids {
		if i := slices.IndexFunc(windows, func(w focus.Window) bool { return w.ID == id }); i >= 0 {
			return windows[i]
		}
	}
	return windows[0]
}

func (r *run) bringForward(window focus.Window) error {
	if err := r.windows.Raise(window); err != nil {
		return notices.RaiseFailed.Wrap(err)
	}
	for deadline := time.Now().Add(raiseLimit); time.Now().Before(deadline); time.Sleep(raisePause) {
		if front := r.windows.Front(); front.PID == window.PID && front.Window == window.ID {
			return nil
		}
	}
	return notices.RaiseFailed.Errorf("the desktop kept another window in front")
}
