package focus

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
	"earshot/agents/link"
	"earshot/internal/notices"
)

// Terminals works out which sessions a terminal shows, on a host whose windows are all elsewhere.
// It is for one goroutine at a time.
type Terminals struct {
	Wrappers *link.Terminals
	// Moved is called when tmux may be showing something else.
	Moved func()

	servers watched
}

// Look returns each session's Viewers, and watches their tmux servers until the next Look or the end of ctx.
func (t *Terminals) Look(ctx context.Context, sessions []agents.Session) map[string]link.Viewers {
	if t.servers == nil {
		t.servers = watched{}
	}
	clients := tmuxClients{}
	d := desktop{lineage: proc.Lineage, pane: tmux.PaneOf, wrapper: t.Wrappers.Focus, clients: clients.of(ctx)}
	found := map[string]link.Viewers{}
	for _, session := range sessions {
		var viewers link.Viewers
		for _, pid := range processesOf(session) {
			d.addViewers(&viewers, pid, 0)
		}
		found[session.Info().ID] = viewers
	}
	t.servers.keep(ctx, clients, t.Moved)
	return found
}

func processesOf(session agents.Session) []int {
	if placed, ok := session.(agents.Placed); ok {
		return placed.Processes()
	}
	return nil
}

// addViewers walks up a process's ancestors, and through tmux, to the logins that are not known to show something else.
func (d desktop) addViewers(viewers *link.Viewers, pid, nesting int) {
	var first, child proc.Process
	stopped, unfocused := false, false
	for p := range d.lineage(pid) {
		if pane, ok := d.pane(child, p); ok {
			for _, client := range d.clients(pane.Server) {
				if !stopped && shows(client, pane) && nesting < maxNesting {
					d.addViewers(viewers, client.PID, nesting+1)
				}
			}
			return
		}
		if child.PID == 0 {
			first = p
		}
		child, stopped, unfocused = p, stopped || p.Stopped, unfocused || d.wrapper(p.PID) == link.FocusOut
	}
	if first.PID == 0 || stopped || unfocused {
		return
	}
	viewers.Any = true
	// The client's address and port come first.
	if fields := strings.Fields(first.Getenv("SSH_CONNECTION")); len(fields) > 1 {
		if port, err := strconv.Atoi(fields[1]); err == nil && !slices.Contains(viewers.Ports, port) {
			viewers.Ports = append(viewers.Ports, port)
		}
	}
}

// SelectPanes makes the tmux panes that hold a session the current ones.
func SelectPanes(ctx context.Context, session agents.Session) error {
	for _, pid := range processesOf(session) {
		if _, err := selectPanes(ctx, pid, func(proc.Process) bool { return false }); err != nil {
			return err
		}
	}
	return nil
}

// descent is an ancestor of a process, with the child through which it was reached.
type descent struct{ ancestor, child proc.Process }

// selectPanes walks up a process's ancestors until one is wanted, and selects the tmux panes on the way.
// The result is zero if none is.
func selectPanes(ctx context.Context, pid int, wanted func(proc.Process) bool) (descent, error) {
nested:
	for range maxNesting + 1 {
		var child proc.Process
		for p := range proc.Lineage(pid) {
			if pane, ok := tmux.PaneOf(child, p); ok {
				client, err := pane.Show(ctx)
				if err != nil {
					return descent{}, notices.RaiseFailed.Wrap(err)
				}
				if client == 0 {
					return descent{}, notices.RaiseFailed.Errorf("no terminal is attached to its tmux")
				}
				pid = client
				continue nested
			}
			if wanted(p) {
				return descent{p, child}, nil
			}
			child = p
		}
		break
	}
	return descent{}, nil
}
