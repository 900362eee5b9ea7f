package focus

import (
	"context"
	"slices"
	"time"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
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
		window, err = r.uncover(ctx, pid, r.seenIn[id], 0)
		if err == nil {
			return r.bringForward(window)
		}
	}
	return err
}

func noWindow() error { return notices.RaiseFailed.Errorf("it has no window that Earshot can find") }

// uncover walks up a process's ancestors to the window that shows it, and selects the tmux panes on the way.
func (r *run) uncover(ctx context.Context, pid int, seenIn string, nesting int) (focus.Window, error) {
	all := r.windows.Windows()
	var child proc.Process
	for p := range proc.Lineage(pid) {
		if pane, ok := tmux.PaneOf(child, p); ok && nesting < maxNesting {
			client, err := pane.Show(ctx)
			if err != nil {
				return focus.Window{}, notices.RaiseFailed.Wrap(err)
			}
			if client == 0 {
				return focus.Window{}, notices.RaiseFailed.Errorf("no terminal is attached to its tmux")
			}
			return r.uncover(ctx, client, seenIn, nesting+1)
		}
		if owned := windowsOf(p.PID, all); len(owned) > 0 {
			return likeliest(owned, child.Getenv("WINDOWID"), seenIn), nil
		}
		child = p
	}
	return focus.Window{}, noWindow()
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
