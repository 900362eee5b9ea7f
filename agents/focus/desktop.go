package focus

import (
	"cmp"
	"iter"
	"slices"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
	"earshot/agents/terminal/wrapper"
)

// maxNesting bounds tmux within tmux, where a client may even be showing its own pane.
const maxNesting = 3

// front is what the window system knows. It is zero where there is none, or the active window names no process.
type front struct {
	pid    int
	window string // in decimal, as terminals put it in WINDOWID
	// owners are the processes that have a window.
	owners map[int]bool
}

// desktop is one moment's knowledge of what shows what.
type desktop struct {
	front   front
	lineage func(pid int) iter.Seq[proc.Process]
	pane    func(child, parent proc.Process) (tmux.Pane, bool)
	clients func(tmux.Server) []tmux.Client
	wrapper func(leader int) wrapper.Focus
}

// fit is how sure it is that a process is in front.
type fit int

const (
	hidden fit = iota
	// possible means that the front window belongs to the same program, which may have other windows and tabs.
	possible
	certain
)

// inFront returns the sorted ids of the sessions that fit best.
func (d desktop) inFront(sessions []agents.Session) (ids []string) {
	best := possible
	for _, session := range sessions {
		info, found := session.Info(), hidden
		if info.Headless {
			continue
		}
		for _, pid := range session.(agents.Placed).Processes() {
			found = max(found, d.fit(pid, wrapper.FocusUnknown, 0))
		}
		if found > best {
			best, ids = found, nil
		}
		if found == best {
			ids = append(ids, info.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// fit climbs from a process to its window. said is what a terminal on the way has said about its focus.
func (d desktop) fit(pid int, said wrapper.Focus, nesting int) fit {
	var child proc.Process
	stopped := false
	for p := range d.lineage(pid) {
		if pane, ok := d.pane(child, p); ok {
			// tmux knows better than what it has passed on. Asking it also keeps it watched for a job that may be resumed.
			if found := d.fitPane(pane, nesting); !stopped {
				return found
			}
			return hidden
		}
		switch {
		case !d.front.owners[p.PID]:
			child, said, stopped = p, cmp.Or(d.wrapper(p.PID), said), stopped || p.Stopped
		case stopped || p.PID != d.front.pid || said == wrapper.FocusOut:
			return hidden
		case said == wrapper.FocusIn || child.Getenv("WINDOWID") == d.front.window:
			return certain
		default:
			return possible
		}
	}
	if !stopped && said == wrapper.FocusIn && d.front.pid == 0 {
		return certain
	}
	return hidden
}

func (d desktop) fitPane(pane tmux.Pane, nesting int) (best fit) {
	for _, client := range d.clients(pane.Server) {
		if client.Pane != pane.ID || (client.Reports && !client.Focused) || nesting == maxNesting {
			continue
		}
		said := wrapper.FocusUnknown
		if client.Reports {
			said = wrapper.FocusIn
		}
		found := d.fit(client.PID, said, nesting+1)
		if d.front.pid == 0 {
			found = max(found, possible) // with no window to go by, the current pane is the best guess
		}
		best = max(best, found)
	}
	return best
}
