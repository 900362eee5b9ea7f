package focus

import (
	"iter"
	"testing"

	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
	"earshot/agents/link"
	"earshot/test/testkit/must"
)

func TestWhoMayBeViewingASessionOnAHostWithoutWindows(t *testing.T) {
	const agent, wrapper, server, client, login = 10, 11, 20, 30, 1
	for name, c := range map[string]struct {
		parent   int
		stopped  bool
		reported link.Focus
		clients  []tmux.Client
		want     bool
	}{
		"a plain login":            {parent: login, want: true},
		"a suspended agent":        {parent: login, stopped: true},
		"a terminal with focus":    {parent: login, reported: link.FocusIn, want: true},
		"a terminal without":       {parent: login, reported: link.FocusOut},
		"a detached tmux":          {parent: server},
		"tmux on its pane":         {parent: server, reported: link.FocusOut, clients: []tmux.Client{{PID: client, Pane: "%1"}}, want: true},
		"tmux on another pane":     {parent: server, clients: []tmux.Client{{PID: client, Pane: "%2"}}},
		"tmux that has lost focus": {parent: server, clients: []tmux.Client{{PID: client, Pane: "%1", Reports: true}}},
		"tmux within its own pane": {parent: server, clients: []tmux.Client{{PID: agent, Pane: "%1"}}},
	} {
		t.Run(name, func(t *testing.T) {
			parents := map[int]int{agent: wrapper, wrapper: c.parent, client: login}
			d := desktop{
				pane:    func(_, parent proc.Process) (tmux.Pane, bool) { return tmux.Pane{ID: "%1"}, parent.PID == server },
				clients: func(tmux.Server) []tmux.Client { return c.clients },
				wrapper: func(pid int) link.Focus { return map[int]link.Focus{wrapper: c.reported}[pid] },
				lineage: func(pid int) iter.Seq[proc.Process] {
					return func(yield func(proc.Process) bool) {
						for pid != 0 && yield(proc.Process{PID: pid, Stopped: c.stopped && pid == agent}) {
							pid = parents[pid]
						}
					}
				},
			}
			var viewers link.Viewers
			d.addViewers(&viewers, agent, 0)
			must.Equal(t, viewers.Any, c.want)
		})
	}
}
