package focus

import (
	"iter"
	"strconv"
	"testing"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
	"earshot/agents/link"
	"earshot/internal/desktop/focus"
	"earshot/test/testkit/must"
)

type placed struct {
	agents.Session
	pid      int
	headless bool
}

func (p placed) Info() agents.Info { return agents.Info{ID: strconv.Itoa(p.pid), Headless: p.headless} }
func (p placed) Processes() []int  { return []int{p.pid} }

// These are the desktops that the end-to-end tests cannot build from xterms.
func TestInFront(t *testing.T) {
	// A terminal with tabs and two windows has sessions 11 and 12, a headless and a suspended one, and has started another terminal.
	const tabbed, second, browser, suspended = -1, -2, -3, 14
	parents := map[int]int{11: tabbed, 12: tabbed, 13: tabbed, suspended: tabbed, second: tabbed, 21: second}
	sessions := []agents.Session{placed{pid: 11}, placed{pid: 12}, placed{pid: 13, headless: true}, placed{pid: suspended}, placed{pid: 21}}
	for name, c := range map[string]struct {
		front    int
		reported map[int]link.Focus
		want     view
	}{
		"tabs that say nothing all fit":     {tabbed, nil, view{[]string{"11", "12"}, ""}},
		"a tab that reports focus":          {tabbed, map[int]link.Focus{12: link.FocusIn}, view{[]string{"12"}, "12"}},
		"a tab that reports losing it":      {tabbed, map[int]link.Focus{12: link.FocusOut}, view{[]string{"11"}, ""}},
		"a terminal started from another":   {second, nil, view{[]string{"21"}, "21"}},
		"the window outranks an old report": {browser, map[int]link.Focus{12: link.FocusIn}, view{}},
	} {
		t.Run(name, func(t *testing.T) {
			d := desktop{
				front: focus.Front{PID: c.front, Window: "1", Owners: map[int]bool{tabbed: true, second: true, browser: true}},
				windows: func() []focus.Window {
					return []focus.Window{{PID: tabbed}, {PID: tabbed}, {PID: second}, {PID: browser}}
				},
				pane:    tmux.PaneOf,
				wrapper: func(pid int) link.Focus { return c.reported[pid] },
				lineage: func(pid int) iter.Seq[proc.Process] {
					return func(yield func(proc.Process) bool) {
						for pid != 0 && yield(proc.Process{PID: pid, Stopped: pid == suspended}) {
							pid = parents[pid]
						}
					}
				},
			}
			must.Equal(t, d.view(sessions), c.want)
		})
	}
}
