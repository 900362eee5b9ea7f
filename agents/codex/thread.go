package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/agents/internal/identity"
)

const maxOpenRequests = 64

// thread is one that the daemon has loaded. It is a session only while a terminal shows it.
type thread struct {
	threadInfo
	placement
	closed  bool
	session *apisession.Session

	subscription subscription
	attempts     int // failed subscriptions in this turn
	// expected is true from our prompt until its turn begins.
	expected bool
	// childRequest is the id of the request which says that a sub-agent waits for the user.
	childRequest string

	working bool
	// lagging is true while the status still says active for a turn that has ended.
	lagging bool
	// awaitingEnd is true while we wait for the end of a turn whose status says that it is over.
	awaitingEnd bool
	// cutShort is true if we have stopped its sub-agents, so that even a turn which completes is not done.
	cutShort    bool
	lastTurn    string
	lastMessage string
	open        map[string]*request // by requestID
	// done is a completed turn's last message, kept back while its sub-agents work.
	done *string

	async       []asyncQuestion // open, oldest first
	closedAsync []string
}

// request is one that the daemon has put to all of a thread's clients. Without a question it is an approval.
type request struct {
	id       json.RawMessage
	question *agents.Question
	parts    []string    // the ids of the question's parts
	answered func(error) // set once we have answered
}

func requestID(id json.RawMessage) string { return "request " + string(id) }

func (t *thread) update(change func(*agents.State)) {
	if t.session != nil {
		t.session.Update(change)
	}
}

func (t *thread) begin() {
	if t.working || t.session == nil {
		return
	}
	if !t.expected { // a prompt was typed, which we are too late to hear
		t.closeAsync(t.async...)
	}
	t.working, t.expected, t.lastMessage, t.done, t.open = true, false, "", nil, map[string]*request{}
	t.cutShort = false
	t.update((*agents.State).Begin)
}

func (t *thread) end(ended turn) {
	if !t.working {
		return
	}
	for id := range t.open {
		t.resolve(id)
	}
	t.working, t.attempts = false, 0
	t.lagging, t.lastTurn = t.Status.active(), ended.ID
	for _, item := range ended.Items {
		t.lastMessage = cmp.Or(item.message(), t.lastMessage)
	}
	switch {
	case ended.Status == "completed" && !t.cutShort:
		t.done = new(t.lastMessage)
	case ended.Status == "failed":
		t.finish(agents.TurnFailed, plainError(ended.Error.Message))
	default:
		t.finish(agents.TurnInterrupted, "")
	}
}

// finish reports the turn's end. The model's questions outlive it, unless the user has stopped it.
// One that asks for approval can no longer be given in the terminal, so it joins the last message.
func (t *thread) finish(ending agents.Kind, text string) {
	for _, q := range slices.Clone(t.async) {
		if q.isApproval() && ending == agents.TurnCompleted {
			text = strings.TrimSpace(text + "\n\n" + q.Text)
		}
		if q.isApproval() || ending == agents.TurnInterrupted {
			t.forgetAsync([]asyncQuestion{q})
		}
	}
	branch := identity.Branch(t.Cwd) // the turn may have changed it
	t.update(func(s *agents.State) {
		s.Info.Branch = branch
		s.End(ending, text)
		t.showAsync(s)
	})
	t.childRequest = "" // the turn's end has closed it, so it is announced again
}

// awaitsUser reports whether a dialog or an approval is open, also one that we have only seen in the status.
func (t *thread) awaitsUser() bool {
	return len(t.open) > 0 || t.childRequest != "" || (t.working && len(t.Status.ActiveFlags) > 0) ||
		slices.ContainsFunc(t.async, asyncQuestion.isApproval)
}

// plainError takes the sentence out of a provider's response, which Codex passes on whole.
func plainError(message string) string {
	var response struct{ Error struct{ Message string } }
	_ = json.Unmarshal([]byte(message), &response)
	return cmp.Or(response.Error.Message, message)
}

func (t *thread) require(r *request, text string) {
	id := requestID(r.id)
	if !t.working || r.id == nil || t.open[id] != nil || len(t.open) == maxOpenRequests {
		return
	}
	t.open[id] = r
	t.update(func(s *agents.State) { s.Ask(agents.Request{ID: id, Text: text, Question: r.question}) })
}

func (t *thread) resolve(id string) {
	r := t.open[id]
	if r == nil {
		return
	}
	delete(t.open, id)
	if r.answered != nil {
		r.answered(nil)
	}
	t.update(func(s *agents.State) { s.Resolve(id) })
}
