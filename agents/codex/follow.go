package codex

import (
	"crypto/rand"
	"slices"
	"time"

	"earshot/agents"
)

// subscription says whether the daemon tells us the details of a thread's turn. Every client hears its status.
// We subscribe only for the length of a turn, because the daemon keeps a thread loaded while anyone does.
type subscription int

const (
	none subscription = iota
	pending
	// retrying follows a refusal, which a thread gives until its first turn has been saved.
	retrying
	subscribed
)

const (
	retryPause  = 100 * time.Millisecond
	maxAttempts = 20
	// endWait is how long the end of a turn may trail the status that implies it.
	endWait = 2 * time.Second
)

// follow brings a session's turn in line with its thread's status.
func (d *daemon) follow(t *thread) {
	t.lagging = t.lagging && t.Status.active()
	if t.Status.active() && !t.lagging {
		t.begin()
	}
	over := t.working && !t.Status.active()
	switch wanted := t.working || t.expected || t.lagging; {
	case !wanted && t.subscription == subscribed:
		d.unsubscribe(t)
	case over && t.subscription == none:
		d.catchUp(t)
	case over && t.subscription == subscribed && !t.awaitingEnd:
		t.awaitingEnd = true
		d.later(endWait, func() {
			t.awaitingEnd = false
			if t.working && !t.Status.active() && t.subscription == subscribed {
				d.catchUp(t)
			}
		})
	case wanted:
		d.subscribe(t)
	}

	children := d.activeDescendants(t)
	childWorks := len(children) > 0 || len(d.reading) > 0 // one that was spawned a moment ago is still being read
	childWaits := slices.ContainsFunc(children, func(child *thread) bool { return len(child.Status.ActiveFlags) > 0 })
	if childWaits && t.childRequest == "" {
		t.childRequest = rand.Text()
		t.update(func(s *agents.State) { s.Ask(agents.Request{ID: t.childRequest, Text: "A sub-agent is waiting."}) })
	} else if !childWaits && t.childRequest != "" {
		t.update(func(s *agents.State) { s.Resolve(t.childRequest) })
		t.childRequest = ""
	}
	if t.done != nil && !childWorks {
		t.finish(agents.TurnCompleted, *t.done)
		t.done = nil
	}
}

// activeDescendants are those of a thread's sub-agents, and of theirs, that are in a turn.
func (d *daemon) activeDescendants(parent *thread) (active []*thread) {
	for _, t := range d.threads {
		if !t.Status.active() {
			continue
		}
		ancestor := d.thread(t.ParentThreadID)
		for range d.threads { // bounded, should the parents form a ring
			if ancestor == nil || ancestor == parent {
				break
			}
			ancestor = d.thread(ancestor.ParentThreadID)
		}
		if ancestor == parent && t != parent {
			active = append(active, t)
		}
	}
	return active
}

func (d *daemon) subscribe(t *thread) {
	if t.subscription != none || t.attempts >= maxAttempts {
		return
	}
	t.subscription = pending
	// The daemon then repeats the requests that are open.
	ask(d, "thread/resume", call{ThreadID: t.ID, ExcludeTurns: true}, func(result struct{ Thread threadInfo }, failed *failure) {
		if failed != nil {
			t.subscription, t.attempts = retrying, t.attempts+1
			d.later(retryPause, func() {
				if t.subscription == retrying {
					t.subscription = none
					d.review()
				}
			})
			return
		}
		t.subscription = subscribed
		if t.working && !t.Status.active() && !result.Thread.Status.active() {
			d.catchUp(t)
		} else if t.working { // it began before we could listen
			d.readAsync(t)
		}
	})
}

func (d *daemon) unsubscribe(t *thread) {
	t.subscription = none
	ask(d, "thread/unsubscribe", call{ThreadID: t.ID}, func(struct{}, *failure) {})
}

// catchUp asks how a turn ended whose end we have not heard, as when it was over before we could subscribe.
func (d *daemon) catchUp(t *thread) {
	was := t.subscription
	t.subscription = pending
	d.readAsync(t)
	ask(d, "thread/turns/list", call{ThreadID: t.ID, Limit: 1}, func(result struct{ Data []turn }, _ *failure) {
		t.subscription = was
		var last turn
		if len(result.Data) > 0 {
			last = result.Data[0]
		}
		if last.Status == "inProgress" || (last.ID != "" && last.ID == t.lastTurn) {
			last.Status = "" // the thread is idle, and we cannot tell why
		}
		if !t.Status.active() {
			t.end(last)
		}
	})
}
