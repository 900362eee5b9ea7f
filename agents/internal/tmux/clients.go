package tmux

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Client is a terminal that is attached to a server.
type Client struct {
	PID int
	// Pane is the one in which it types.
	Pane string
	// Reports is true if the terminal tells tmux of its focus. Without that, Focused is always true.
	Reports, Focused bool
}

// Clients lists the attached terminals.
func (s Server) Clients(ctx context.Context) (clients []Client) {
	out, _ := s.run(ctx, "", "list-clients", "-F", "#{client_pid} #{pane_id} #{focus-events} #{client_flags}")
	for line := range strings.Lines(out) {
		var c Client
		var flags string
		if _, err := fmt.Sscan(line, &c.PID, &c.Pane, &c.Reports, &flags); err == nil {
			c.Focused = slices.Contains(strings.Split(flags, ","), "focused")
			clients = append(clients, c)
		}
	}
	return clients
}

// moves are the hooks that run when a client may be showing another pane.
var moves = []string{
	"window-pane-changed", "session-window-changed", "client-session-changed", "client-detached", "client-focus-in", "client-focus-out",
}

// Watch calls moved after every change of pane, window, session or client, until ctx or the server ends.
//
// It adds hooks that wake a waiting client, which takes them away again, and so does even if we have crashed.
// Control mode would need none, but counts as an attached and focused terminal, which changes how tmux treats the user's own.
func (s Server) Watch(ctx context.Context, moved func()) {
	// A high index leaves the user's own hooks alone.
	index := 1_000_000 + os.Getpid()
	channel := fmt.Sprintf("earshot-%d", index)
	set, wait := []string{}, []string{"wait-for", channel, ";"}
	for _, hook := range moves {
		// Hooks are options, and set as such an older tmux passes over those that it lacks.
		entry := fmt.Sprintf("%s[%d]", hook, index)
		set = append(set, "set-option", "-gq", entry, "wait-for -S "+channel, ";")
		wait = append(wait, "set-option", "-gqu", entry, ";")
	}
	lasting := context.WithoutCancel(ctx)
	for ctx.Err() == nil {
		if _, err := s.run(lasting, "", set...); err != nil {
			return
		}
		moved()
		stop := context.AfterFunc(ctx, func() { _, _ = s.run(lasting, "", "wait-for", "-S", channel) })
		err := s.command(lasting, wait...).Run()
		stop()
		if err != nil {
			return
		}
	}
}
