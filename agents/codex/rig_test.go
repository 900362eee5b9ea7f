package codex

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// rig plays the daemon and the machine, one message at a time.
type rig struct {
	t testing.TB
	*daemon
	unanswered   []outgoing
	responses    []outgoing
	sessions     []agents.Session
	seen         agents.State // of the first
	notices      []notices.Code
	open         []terminal
	otherClients bool
	exits        map[int]func()
	timers       []func()
	saved        sessionIDs
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, exits: map[int]func(){}}
	r.daemon = newDaemon(effects{
		attach:  func(s agents.Session) { r.sessions = append(r.sessions, s) },
		notify:  func(err error) { r.notices = append(r.notices, notices.CodeOf(err)) },
		clients: func() ([]terminal, bool) { return r.open, r.otherClients },
		onExit:  func(t terminal, task func()) { r.exits[t.PID] = task },
		later:   func(_ time.Duration, task func()) { r.timers = append(r.timers, task) },
		loadIDs: func() sessionIDs { return r.saved },
		saveIDs: func(ids sessionIDs) { r.saved = ids },
		send: func(m outgoing) {
			if m.Method == "" {
				r.responses = append(r.responses, m)
			} else if m.ID != nil {
				r.unanswered = append(r.unanswered, m)
			}
		},
	})
	r.start()
	r.reply("initialize", `"result":{}`)
	return r
}

// running is a daemon with one terminal, whose thread is 2.
func running(t testing.TB) *rig {
	r := newRig(t)
	r.reply("thread/loaded/list", `"result":{"data":[]}`)
	r.launch(1, "/a")
	r.started(2, "/a", "")
	return r
}

// A terminal's pid and a thread's number are also the second at which each began.
func (r *rig) launch(pid int, folder string) {
	r.open = append(r.open, terminal{proc.Process{PID: pid}, folder, time.Unix(int64(pid), 0)})
}

func (r *rig) kill(pid int) {
	r.open = slices.DeleteFunc(r.open, func(t terminal) bool { return t.PID == pid })
	r.exits[pid]()
}

func id(thread int) string { return fmt.Sprintf("%012x", thread*1000) }

func describe(thread int, folder, more string) string {
	return fmt.Sprintf(`"thread":{"id":%q,"cwd":%q%s}`, id(thread), folder, more)
}

func (r *rig) started(thread int, folder, more string) {
	r.tell("thread/started", thread, describe(thread, folder, more))
}

func notification(method string, thread int, fields string) string {
	return fmt.Sprintf(`{"method":%q,"params":{"threadId":%q,%s}}`, method, id(thread), fields)
}

func (r *rig) tell(method string, thread int, fields string) {
	r.receive([]byte(notification(method, thread, fields)))
}

func (r *rig) status(thread int, kind string) {
	r.tell("thread/status/changed", thread, `"status":{"type":"`+kind+`"}`)
}

func (r *rig) reply(method, body string) {
	r.t.Helper()
	i := slices.IndexFunc(r.unanswered, func(m outgoing) bool { return m.Method == method })
	if i < 0 {
		r.t.Fatalf("%s was not called", method)
	}
	asked := r.unanswered[i]
	r.unanswered = slices.Delete(r.unanswered, i, i+1)
	r.receive(fmt.Appendf(nil, `{"id":%s,%s}`, asked.ID, body))
}

// work begins a turn of thread 2, and lets us subscribe.
func (r *rig) work() {
	r.status(2, "active")
	r.reply("thread/resume", `"result":{"thread":{"status":{"type":"active"}}}`)
}

// want checks the first session's new events.
func (r *rig) want(want ...agents.Kind) (events []agents.Event) {
	r.t.Helper()
	var kinds []agents.Kind
	if len(r.sessions[0].States()) > 0 {
		now := <-r.sessions[0].States()
		r.seen, events = now, agents.Changes(r.seen, now)
	}
	for _, event := range events {
		kinds = append(kinds, event.Kind)
	}
	must.Equal(r.t, kinds, want)
	return events
}

// wantShown checks which threads are sessions, and in which terminals.
func (r *rig) wantShown(want map[int][]int) {
	r.t.Helper()
	shown := map[int][]int{}
	for _, t := range r.threads {
		if t.session != nil {
			shown[int(t.created().Unix())] = t.session.Processes()
		}
	}
	must.Equal(r.t, shown, want)
}

// request lets the daemon take one call of the first session's. The result yields what the call returns.
func (r *rig) request(call func(agents.Session) error) <-chan error {
	result, session := make(chan error, 1), r.sessions[0]
	go func() { result <- call(session) }()
	r.perform(<-r.requests)
	return result
}

// offer begins a Submit, and leaves the daemon silent.
func (r *rig) offer() <-chan error {
	return r.request(func(s agents.Session) error {
		return s.Submit(r.t.Context(), "hello")
	})
}

// prompt begins a Submit to a daemon that shows itself awake.
func (r *rig) prompt() <-chan error {
	result := r.offer()
	r.reply("thread/loaded/list", `"result":{}`)
	return result
}
