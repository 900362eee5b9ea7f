package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"earshot/agents"
	"earshot/agents/internal/apisession"
)

const (
	agentName  = "Codex"
	maxThreads = 1024
)

// effects are how a daemon reaches the outside, so that tests can replace them. Tasks run on the owning goroutine.
type effects struct {
	attach func(agents.Session)
	notify func(error)
	send   func(outgoing)
	// clients are the terminals that are connected now, and whether any other program is.
	clients func() (terminals []terminal, otherClients bool)
	onExit  func(t terminal, task func())
	later   func(delay time.Duration, task func())
	loadIDs func() sessionIDs
	saveIDs func(sessionIDs)
}

// daemon is what we know of one running daemon.
type daemon struct {
	effects
	requests chan apisession.Request

	calls   int
	replies map[string]func(result json.RawMessage, failed *failure)

	threads   []*thread
	reading   map[string]bool // threads that we have asked about
	terminals map[int]terminal
	openings  int
	// unknownProtocol is true if the daemon speaks a protocol that we do not know.
	unknownProtocol bool
}

func newDaemon(e effects) *daemon {
	return &daemon{
		effects: e, requests: make(chan apisession.Request), terminals: map[int]terminal{},
		replies: map[string]func(json.RawMessage, *failure){}, reading: map[string]bool{},
	}
}

func (d *daemon) close() {
	for _, t := range d.threads {
		if t.session != nil {
			t.session.Close()
		}
	}
}

// ask makes a call. A result of the wrong shape leaves the fields that do not fit empty.
func ask[Result any](d *daemon, method string, params any, done func(Result, *failure)) {
	d.calls++
	id := strconv.Itoa(d.calls)
	d.replies[id] = func(raw json.RawMessage, failed *failure) {
		var result Result
		_ = json.Unmarshal(raw, &result)
		done(result, failed)
	}
	d.send(outgoing{ID: json.RawMessage(id), Method: method, Params: params})
}

func (d *daemon) start() {
	ask(d, "initialize", hello, func(_ struct{}, failed *failure) {
		d.unknownProtocol = failed != nil
		if d.unknownProtocol {
			return
		}
		d.send(outgoing{Method: "initialized"})
		ask(d, "thread/loaded/list", call{}, func(list struct{ Data []string }, _ *failure) {
			d.unknownProtocol = list.Data == nil
			d.placeExisting(list.Data)
		})
	})
}

// placeExisting places the threads that were open before we came, all together.
func (d *daemon) placeExisting(ids []string) {
	var found []*thread
	left := len(ids)
	for _, id := range ids {
		d.read(id, func(t *thread) {
			if t != nil && !t.hidden() {
				found = append(found, t)
			}
			left--
			if left == 0 {
				slices.SortFunc(found, func(a, b *thread) int { return cmp.Compare(a.ID, b.ID) })
				d.placeFound(found)
			}
		})
	}
}

// read learns of a thread. done gets nil if it is gone or known already.
func (d *daemon) read(id string, done func(*thread)) {
	d.reading[id] = true
	ask(d, "thread/read", call{ThreadID: id}, func(result struct{ Thread threadInfo }, failed *failure) {
		delete(d.reading, id)
		d.unknownProtocol = d.unknownProtocol || failed.unrecognised() || (failed == nil && result.Thread.ID == "")
		done(d.add(result.Thread))
	})
}

func (d *daemon) readTitle(t *thread) {
	ask(d, "thread/read", call{ThreadID: t.ID}, func(result struct{ Thread threadInfo }, _ *failure) {
		t.Name, t.Preview = result.Thread.Name, result.Thread.Preview
		t.update(func(s *agents.State) { s.Info.Title = t.title() })
	})
}

func (d *daemon) add(info threadInfo) *thread {
	if info.ID == "" || info.Status.Type == "notLoaded" || d.thread(info.ID) != nil || len(d.threads) == maxThreads {
		return nil
	}
	t := &thread{threadInfo: info}
	d.threads = append(d.threads, t)
	if info.ParentThreadID != "" {
		d.unsubscribe(t) // the daemon subscribes every client to a sub-agent
	}
	return t
}

func (d *daemon) thread(id string) *thread {
	if i := slices.IndexFunc(d.threads, func(t *thread) bool { return t.ID == id }); i >= 0 {
		return d.threads[i]
	}
	return nil
}

// receive takes one message from the daemon.
func (d *daemon) receive(raw []byte) {
	var m incoming
	_ = json.Unmarshal(raw, &m) // messages that we do not read use some of the same names for other types
	if reply, asked := d.replies[string(m.ID)]; asked && m.Method == "" {
		delete(d.replies, string(m.ID))
		reply(m.Result, m.Error)
	} else if !d.unknownProtocol {
		d.observe(m)
	}
	d.review()
}

func (d *daemon) observe(m incoming) {
	p := m.Params
	t := d.thread(p.ThreadID)
	switch {
	case m.Method == "thread/started":
		d.place(d.add(p.Thread), true)
	case m.Method == "thread/closed" || (m.Method == "thread/status/changed" && p.Status.Type == "notLoaded"):
		if t != nil {
			t.closed = true
		}
	case t != nil:
		d.observeThread(t, m)
	case m.Method == "thread/status/changed" && !d.reading[p.ThreadID] && len(d.reading) < maxThreads:
		d.read(p.ThreadID, func(t *thread) { d.place(t, true) }) // resumed, or a sub-agent
	}
}

func (d *daemon) observeThread(t *thread, m incoming) {
	switch p := m.Params; m.Method {
	case "thread/status/changed":
		woke := p.Status.active() && !t.Status.active()
		t.Status = p.Status
		if woke && t.session == nil {
			d.place(t, false)
		}
	case "thread/goal/cleared", "thread/goal/updated":
		// Every client hears of the goal when one resumes a thread. There is no other sign of that for a loaded one.
		if t.session == nil && (m.Method == "thread/goal/cleared" || !t.Status.active()) {
			d.place(t, true)
		}
	case "turn/started":
		t.begin()
	case "turn/plan/updated":
		t.update(func(s *agents.State) { s.SetPlan(p.steps()) })
	case "item/completed":
		t.lastMessage = cmp.Or(p.Item.message(), t.lastMessage)
		t.hear(p.Item)
	case "thread/name/updated":
		d.readTitle(t)
	case "turn/completed":
		t.end(p.Turn)
	case "serverRequest/resolved":
		t.resolve(requestID(p.RequestID))
	case "item/tool/requestUserInput":
		t.require(p.question(m.ID))
	default:
		if strings.HasSuffix(m.Method, "/requestApproval") || m.Method == "mcpServer/elicitation/request" {
			t.require(&request{id: m.ID}, cmp.Or(p.Reason, p.Message))
		}
	}
}
