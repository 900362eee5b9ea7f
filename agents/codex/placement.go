package codex

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/agents/internal/proc"
)

// terminal is a Codex that draws on a terminal and is connected to the daemon.
type terminal struct {
	proc.Process
	folder  string
	started time.Time
}

// placement says where a thread is shown. The daemon does not tell, and keeps a thread loaded for a minute after its
// terminal has gone, so we judge by which terminals were there, and in which folder, when the thread was opened.
type placement struct {
	hosts  []int // the terminals that may be showing it
	opened int   // higher is later
	// formerID is the id that the last tray gave its session, until it has a session again.
	formerID string
	// sure is true if it took the place of what its one host showed before, as after /new.
	sure bool
}

func (d *daemon) findTerminals() (otherClients bool) {
	found, otherClients := d.clients()
	known := d.terminals
	d.terminals = map[int]terminal{}
	for _, term := range found {
		d.terminals[term.PID] = term
		if known[term.PID].PID == 0 {
			d.onExit(term, func() {
				delete(d.terminals, term.PID)
				d.review()
			})
		}
	}
	return otherClients
}

func (d *daemon) matching(met func(terminal) bool) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d.terminals)), func(pid int) bool { return !met(d.terminals[pid]) })
}

// vacant reports whether a terminal may be showing no thread but t.
func (d *daemon) vacant(term terminal, t *thread) bool {
	return !slices.ContainsFunc(d.threads, func(other *thread) bool { return other != t && slices.Contains(other.hosts, term.PID) })
}

// fits also goes by a terminal's earlier threads, since `codex --cd` does not change its own folder.
func (d *daemon) fits(term terminal, t *thread) bool {
	return term.folder == t.Cwd || slices.ContainsFunc(d.threads, func(other *thread) bool {
		return other.Cwd == t.Cwd && slices.Contains(other.hosts, term.PID)
	})
}

// assignHosts gives a thread the terminals that meet the first test that any meets, and reports which test that was.
func (d *daemon) assignHosts(t *thread, tests ...func(terminal) bool) int {
	for i, test := range tests {
		if hosts := d.matching(test); len(hosts) > 0 {
			d.openings++
			t.placement = placement{hosts: hosts, opened: d.openings}
			return i
		}
	}
	return -1
}

// place finds the terminal of a thread that some client has just opened, or else has begun a turn in.
func (d *daemon) place(t *thread, opened bool) {
	if t == nil || t.hidden() {
		return
	}
	alone := !d.findTerminals() // otherwise that client may be no terminal at all
	const anywhere = 4
	test := d.assignHosts(t,
		func(term terminal) bool { return d.vacant(term, t) && d.fits(term, t) },
		func(term terminal) bool { return alone && opened && d.vacant(term, t) },
		func(term terminal) bool { return !opened && slices.Contains(t.hosts, term.PID) },
		func(term terminal) bool { return d.fits(term, t) },
		func(terminal) bool { return alone && opened })
	t.sure = alone && test >= 0 && test != anywhere && len(t.hosts) == 1
}

// placeFound places threads, oldest first, that were opened before we came. None displaces another.
func (d *daemon) placeFound(threads []*thread) {
	d.findTerminals()
	former := d.loadIDs()
	left := slices.DeleteFunc(slices.Clone(threads), func(t *thread) bool { return !former.wasLeft(t) })
	threads = slices.DeleteFunc(threads, former.wasLeft)
	for _, t := range threads {
		older := func(term terminal) bool { return d.fits(term, t) && term.started.Before(t.created()) }
		d.assignHosts(t, func(term terminal) bool { return older(term) && d.vacant(term, t) }, older)
	}
	for _, t := range threads {
		if len(t.hosts) == 0 { // resumed, or its terminal has gone
			d.assignHosts(t,
				func(term terminal) bool { return d.vacant(term, t) && d.fits(term, t) },
				func(term terminal) bool { return d.vacant(term, t) },
				func(term terminal) bool { return d.fits(term, t) })
		}
		if len(t.hosts) > 0 {
			t.formerID = former[t.ID]
		}
	}
	for _, t := range left { // still loaded, but shown only if a terminal with nothing else has resumed it
		d.assignHosts(t, func(term terminal) bool { return d.vacant(term, t) && d.fits(term, t) })
	}
}

// showing returns the hosts that have not gone or moved on to another thread.
func (d *daemon) showing(t *thread) []int {
	return d.matching(func(term terminal) bool {
		return slices.Contains(t.hosts, term.PID) && !slices.ContainsFunc(d.threads, func(other *thread) bool {
			return other.sure && other.opened > t.opened && other.hosts[0] == term.PID
		})
	})
}

// review makes sessions of the threads that are shown, ends the others, and follows their turns.
func (d *daemon) review() {
	if d.unknownProtocol {
		d.addPlaceholders()
	}
	var ended []*apisession.Session
	for _, t := range d.threads {
		hosted := slices.ContainsFunc(t.hosts, func(pid int) bool { return d.terminals[pid].PID != 0 })
		if t.closed {
			t.placement = placement{}
		}
		// A turn that goes on behind another thread is followed to its end.
		if t.session != nil && len(d.showing(t)) == 0 && (t.closed || !hosted || !t.working) {
			ended = append(ended, t.session)
			t.session, t.working, t.expected, t.open, t.done, t.childRequest, t.async = nil, false, false, nil, nil, "", nil
		}
	}
	d.threads = slices.DeleteFunc(d.threads, func(t *thread) bool { return t.closed })
	opened := false
	for _, t := range d.threads {
		hosts := d.showing(t)
		switch {
		case t.session == nil && len(hosts) > 0:
			d.openSession(t, hosts)
			opened = true
		case t.session != nil:
			t.session.Place(hosts...)
		case t.subscription == subscribed:
			d.unsubscribe(t)
		}
		if t.session != nil && d.unknownProtocol {
			t.session.Degrade()
		} else if t.session != nil {
			d.follow(t)
		}
	}
	if opened {
		d.saveIDs(d.idsToSave())
	}
	for _, session := range ended { // last, so that a successor has taken over
		session.Close()
	}
}

func (d *daemon) openSession(t *thread, hosts []int) {
	t.session = apisession.New(d.sessionID(t, hosts), agentName, t.Cwd, d.requests, d.notify)
	t.formerID = ""
	t.update(func(s *agents.State) {
		s.Info.Title, s.Info.Steers, s.Info.Stops, s.Commands = t.title(), true, true, commandNames()
	})
	t.session.Place(hosts...)
	d.attach(t.session)
	if t.Preview != "" { // it has had a turn
		d.readAsync(t)
	}
}

// addPlaceholders gives each terminal of a daemon that we cannot understand a thread of our own, to hold its draft.
func (d *daemon) addPlaceholders() {
	d.findTerminals()
	for _, pid := range d.matching(func(term terminal) bool { return d.vacant(term, nil) }) {
		info := threadInfo{ID: "terminal " + strconv.Itoa(pid), Cwd: d.terminals[pid].folder}
		d.threads = append(d.threads, &thread{threadInfo: info, placement: placement{hosts: []int{pid}}})
	}
}
