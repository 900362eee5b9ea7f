package consent

import (
	"strings"
	"time"
)

// delivery is a decided send. Its state is Idle, Queued or Delivering.
type delivery struct {
	state     State
	text      string
	fromQueue bool
	attempt   int
	until     time.Time
}

// unknown is text that may have reached the agent.
type unknown struct {
	text    string
	attempt int
	// cleared is true once the draft has been empty, so that what is drafted now is another request.
	cleared bool
}

// Delivery returns the send that is queued or on its way.
func (m *Machine) Delivery() Pending {
	return Pending{State: m.delivery.state, Request: Request{Text: m.delivery.text}}
}

// MayRepeat reports whether sending text could give the agent the same request twice.
func (m *Machine) MayRepeat(text string) bool {
	u := m.unknown
	return u.text != "" && text != "" && (!u.cleared || strings.Contains(text, u.text))
}

// Unconfirmed returns the text that would be in doubt if the program ended now.
func (m *Machine) Unconfirmed(draft string) string {
	switch {
	case m.delivery.state == Delivering:
		return m.delivery.text
	case m.MayRepeat(draft):
		return m.unknown.text
	}
	return ""
}

// Doubt says that text may have reached the agent before the program was restarted.
func (m *Machine) Doubt(text string) { m.unknown = unknown{text: text} }

// Dequeue takes back a send that waits for a busy agent.
func (m *Machine) Dequeue() Effect {
	if m.delivery.state != Queued {
		return Effect{}
	}
	return m.endDelivery(Return)
}

// Acknowledged says that an attempt has arrived, however late. It reports whether its text is still with the draft.
// If that text has been queued to go again, the effect takes it back first.
func (m *Machine) Acknowledged(attempt int) (effect Effect, inDraft bool) {
	if m.current(attempt) {
		m.delivery, m.unknown = delivery{}, unknown{}
		return Effect{}, true
	}
	if m.unknown.attempt != attempt {
		return Effect{}, false
	}
	if m.MayRepeat(m.delivery.text) {
		effect = m.Dequeue()
	}
	inDraft = !m.unknown.cleared || effect.Action == Return
	m.unknown = unknown{}
	return effect, inDraft
}

// Refused says that an attempt has certainly not arrived.
func (m *Machine) Refused(attempt int) Effect {
	if m.unknown.attempt == attempt {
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
	m.unknown = unknown{text: m.delivery.text, attempt: attempt}
	return m.endDelivery(Overdue)
}

func (m *Machine) current(attempt int) bool {
	return m.delivery.state == Delivering && m.delivery.attempt == attempt
}

func (m *Machine) advanceDelivery(f Facts) Effect {
	switch d := m.delivery; {
	case d.state == Queued && !f.Busy && !f.Hearing:
		return m.deliver(f)
	case d.state == Delivering && !f.Now.Before(d.until):
		return m.Lost(d.attempt)
	case d.state == Idle && f.Text == "":
		m.unknown.cleared = true
	}
	return Effect{}
}

func (m *Machine) deliver(f Facts) Effect {
	m.attempts++
	d := &m.delivery
	d.state, d.attempt, d.until = Delivering, m.attempts, f.Now.Add(AcknowledgeWait)
	return d.effect(Deliver)
}

func (m *Machine) endDelivery(action Action) Effect {
	effect := m.delivery.effect(action)
	m.delivery = delivery{}
	return effect
}

func (d delivery) effect(action Action) Effect {
	return Effect{Action: action, Request: Request{Text: d.text}, FromQueue: d.fromQueue, Attempt: d.attempt}
}
