package consent

import (
	"slices"
	"strings"
	"time"
)

// delivery is the send that is on its way. The zero value is none.
type delivery struct {
	request   Request
	fromQueue bool
	attempt   int
	until     time.Time
}

func (d delivery) underWay() bool { return d.attempt != 0 }

// unknown is text that may have reached the agent.
type unknown struct {
	text string
	// first and last are the attempts that carried it.
	first, last int
	// cleared is true once the draft has been empty, so that what is drafted now is another request.
	cleared bool
}

// Delivery returns the send that is on its way or, failing that, the first that is queued.
func (m *Machine) Delivery() Pending {
	switch {
	case m.delivery.underWay():
		return Pending{State: Delivering, Request: m.delivery.request}
	case len(m.queue) > 0:
		return Pending{State: Queued, Request: Request{Text: m.queue[0].Text, Afterwards: true}}
	}
	return Pending{}
}

// DraftLeaving reports whether text that is still in the draft is on its way.
func (m *Machine) DraftLeaving() bool { return m.delivery.underWay() && !m.delivery.fromQueue }

// OnItsWay reports whether a text begins with the one that is being delivered. An undo can bring that back into the draft.
func (m *Machine) OnItsWay(text string) bool {
	return m.delivery.underWay() && strings.HasPrefix(text, m.delivery.request.Text)
}

// MayRepeat reports whether sending text could give the agent the same request twice.
func (m *Machine) MayRepeat(text string) bool {
	u := m.unknown
	return u.text != "" && text != "" && (!u.cleared || strings.Contains(text, u.text))
}

// Unconfirmed returns the text that would be in doubt if the program ended now.
func (m *Machine) Unconfirmed(draft string) string {
	switch {
	case m.delivery.underWay():
		return m.delivery.request.Text
	case m.MayRepeat(draft):
		return m.unknown.text
	}
	return ""
}

// Doubt says that the agent may have some of the draft already: text was on its way at a restart, or was rewritten as it left.
func (m *Machine) Doubt(text string) { m.unknown = unknown{text: text} }

// Acknowledged says that an attempt has arrived, however late. It reports whether its text is still with the draft.
// If that text has been queued to go again, the effect takes it back first.
func (m *Machine) Acknowledged(attempt int, now time.Time) (effect Effect, inDraft bool) {
	if m.current(attempt) {
		if m.delivery.request.Question == "" {
			m.awaitedUntil = now.Add(TurnWait)
		}
		if m.MayRepeat(m.delivery.request.Text) {
			m.unknown = unknown{}
		}
		m.delivery = delivery{}
		return Effect{}, true
	}
	if attempt < m.unknown.first || attempt > m.unknown.last {
		return Effect{}, false
	}
	if slices.ContainsFunc(m.queue, func(e Entry) bool { return m.MayRepeat(e.Text) }) {
		effect = m.Dequeue()
	}
	inDraft = !m.unknown.cleared || effect.Action == Return
	m.unknown = unknown{}
	return effect, inDraft
}

// Refused says that an attempt has certainly not arrived.
func (m *Machine) Refused(attempt int) Effect {
	if m.unknown.first == attempt && m.unknown.last == attempt {
		m.unknown = unknown{}
	}
	if !m.current(attempt) {
		return Effect{}
	}
	return m.endDelivery(Return)
}

// Lost says that an attempt will never be acknowledged, although it may have arrived.
func (m *Machine) Lost(attempt int) Effect {
	if !m.current(attempt) {
		return Effect{}
	}
	first, text := attempt, m.delivery.request.Text
	if m.MayRepeat(text) {
		first = m.unknown.first
	}
	m.unknown = unknown{text: text, first: first, last: attempt}
	return m.endDelivery(Overdue)
}

func (m *Machine) current(attempt int) bool { return m.delivery.attempt == attempt }

func (m *Machine) advanceDelivery(f Facts) Effect {
	switch d := m.delivery; {
	case d.underWay() && !f.Now.Before(d.until):
		return m.Lost(d.attempt)
	case d.underWay():
	case len(m.queue) > 0 && !f.Busy && !m.AwaitsTurn(f.Now) && !f.Hearing:
		next := m.queue[0]
		m.queue = m.queue[1:]
		return m.deliver(delivery{request: Request{Text: next.Text, Afterwards: true}, fromQueue: true}, f)
	case len(m.queue) == 0 && f.Text == "":
		m.unknown.cleared = true
	}
	return Effect{}
}

func (m *Machine) deliver(d delivery, f Facts) Effect {
	m.attempts++
	d.attempt, d.until = m.attempts, f.Now.Add(AcknowledgeWait)
	m.delivery = d
	return d.effect(Deliver)
}

// endDelivery gives up on a delivery, and on the queue, which was meant to follow it.
func (m *Machine) endDelivery(action Action) Effect {
	effect := m.delivery.effect(action)
	if m.delivery.fromQueue {
		effect.Dequeued = []string{m.delivery.request.Text}
	}
	effect.Dequeued = append(effect.Dequeued, m.Dequeue().Dequeued...)
	m.delivery = delivery{}
	return effect
}

func (d delivery) effect(action Action) Effect {
	return Effect{Action: action, Request: d.request, FromQueue: d.fromQueue, Attempt: d.attempt}
}
