package focus

import (
	"cmp"
	"iter"
	"slices"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/tmux"
	"earshot/agents/link"
	"earshot/internal/desktop/focus"
)

// maxNesting bounds tmux within tmux, where a client may even be showing its own pane.
const maxNesting = 3

// desktop holds the lookups that lead from a process to the window that shows it.
type desktop struct {
	front   focus.Front
	windows func() []focus.Window
	lineage func(pid int) iter.Seq[proc.Process]
	pane    func(child, parent proc.Process) (tmux.Pane, bool)
	clients func(tmux.Server) []tmux.Client
	wrapper func(leader int) link.Focus
}

// fit is how sure it is that a process is in front.
type fit int

const (
	hidden fit = iota
	// possible means that the front window belongs to the same program, which may have other windows and tabs.
	possible
	certain
)

// view is what the user has in front.
type view struct {
	// inFront are the sorted ids of the sessions that fit best.
	inFront []string
	// lookingAt is the one that is surely on show, or "".
	lookingAt string
}

func (d desktop) view(sessions []agents.Session) view {
	var ids []string
	best := possible
	// unsure are the far sessions that may be in any of several terminals.
	unsure := map[string]bool{}
	for _, session := range sessions {
		info, found := session.Info(), hidden
		if info.Headless {
			continue
		}
		pids := session.(agents.Placed).Processes()
		unsure[info.ID] = info.Host != "" && len(pids) > 1
		for _, pid := range pids {
			found = max(found, d.fit(pid, link.FocusUnknown, 0))
		}
		if found > best {
			best, ids = found, nil
		}
		if found == best {
			ids = append(ids, info.ID)
		}
	}
	slices.Sort(ids)
	if len(ids) == 1 && !unsure[ids[0]] && (best == certain || len(windowsOf(d.front.PID, d.windows())) == 1) {
		return view{ids, ids[0]}
	}
	return view{inFront: ids}
}

func windowsOf(pid int, all []focus.Window) []focus.Window {
	return slices.DeleteFunc(slices.Clone(all), func(w focus.Window) bool { return w.PID != pid })
}

// fit walks up a process's ancestors to the one that owns a window.
// reported is the last focus report of a terminal on the way.
func (d desktop) fit(pid int, reported link.Focus, nesting int) fit {
	var child proc.Process
	stopped := false
	for p := range d.lineage(pid) {
		if pane, ok := d.pane(child, p); ok {
			// tmux's own state outranks the focus reports that it relays. It is asked even for a stopped job,
			// so that its server is still watched when the job resumes.
			found := d.fitPane(pane, nesting)
			if stopped {
				return hidden
			}
			return found
		}
		switch {
		case !d.front.Owners[p.PID]:
			child = p
			reported = cmp.Or(d.wrapper(p.PID), reported)
			stopped = stopped || p.Stopped
		case stopped || p.PID != d.front.PID || reported == link.FocusOut:
			return hidden
		case reported == link.FocusIn || child.Getenv("WINDOWID") == d.front.Window:
			return certain
		default:
			return possible
		}
	}
	if !stopped && reported == link.FocusIn && d.front.PID == 0 {
		return certain
	}
	return hidden
}

func shows(client tmux.Client, pane tmux.Pane) bool {
	return client.Pane == pane.ID && (client.Focused || !client.Reports)
}

func (d desktop) fitPane(pane tmux.Pane, nesting int) (best fit) {
	for _, client := range d.clients(pane.Server) {
		if !shows(client, pane) || nesting == maxNesting {
			continue
		}
		reported := link.FocusUnknown
		if client.Reports {
			reported = link.FocusIn
		}
		found := d.fit(client.PID, reported, nesting+1)
		if d.front.PID == 0 {
			found = max(found, possible) // with no window to go by, the current pane is the best guess
		}
		best = max(best, found)
	}
	return best
}
