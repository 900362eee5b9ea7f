package tmux

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// viewer is a client that could show a pane.
type viewer struct {
	pid           int
	name, session string
	activity      int64
}

// Show makes the pane the current one of an attached terminal, and returns that client's process, or zero if none is attached.
// A client on the pane's own session is preferred, and among equals the one that was used last.
func (p Pane) Show(ctx context.Context) (client int, err error) {
	// A window can be linked into several sessions.
	holders, err := p.run(ctx, "", "list-panes", "-a", "-F", "#{pane_id} #{session_id} #{window_id}")
	if err != nil {
		return 0, err
	}
	targets := map[string]string{}
	for line := range strings.Lines(holders) {
		if ids := strings.Fields(line); len(ids) == 3 && ids[0] == p.ID {
			targets[ids[1]] = ids[1] + ":" + ids[2] + "." + p.ID
		}
	}
	attached, err := p.run(ctx, "", "list-clients", "-F", "#{client_pid} #{client_name} #{session_id} #{client_activity}")
	if err != nil {
		return 0, err
	}
	var best viewer
	for line := range strings.Lines(attached) {
		var v viewer
		if _, err := fmt.Sscan(line, &v.pid, &v.name, &v.session, &v.activity); err != nil {
			continue
		}
		there, bestThere := targets[v.session] != "", targets[best.session] != ""
		if there && !bestThere || there == bestThere && v.activity >= best.activity {
			best = v
		}
	}
	if best.pid == 0 { // The pane is then what the user finds on attaching.
		_, err = p.run(ctx, "", "select-window", "-t", p.ID, ";", "select-pane", "-t", p.ID)
		return 0, err
	}
	// One command changes session, window and pane, so no other pane is current on the way. -E leaves the session's variables alone.
	_, err = p.run(ctx, "", "switch-client", "-E", "-c", best.name, "-t", cmp.Or(targets[best.session], p.ID))
	return best.pid, err
}
