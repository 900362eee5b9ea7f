package consent

import (
	"slices"
	"time"
)

// QueueLimit is how many sends may wait for one agent.
const QueueLimit = 10

// Entry is a send that waits for the agent.
type Entry struct {
	// Number is never used again in its session.
	Number int
	Text   string
}

// Queue returns the sends that wait, the next one first.
func (m *Machine) Queue() []Entry { return m.queue }

// MustWait reports whether text that was decided now would join the queue.
func (m *Machine) MustWait(r Request, f Facts) bool {
	switch {
	case m.delivery.underWay():
		return true
	case r.Question != "":
		return false
	case r.Afterwards:
		return f.Busy || len(m.queue) > 0 || m.AwaitsTurn(f.Now)
	}
	return !f.Steers && (f.Busy || len(m.queue) > 0)
}

func (m *Machine) enqueue(text string) {
	m.entries++
	m.queue = append(m.queue, Entry{m.entries, text})
}

// Dequeue takes back every send that waits.
func (m *Machine) Dequeue() Effect { return m.dequeue(func(Entry) bool { return true }) }

// Remove takes back one send that waits.
func (m *Machine) Remove(number int) Effect {
	return m.dequeue(func(e Entry) bool { return e.Number == number })
}

func (m *Machine) dequeue(leaves func(Entry) bool) (effect Effect) {
	for _, e := range m.queue {
		if leaves(e) {
			effect.Action, effect.FromQueue, effect.Dequeued = Return, true, append(effect.Dequeued, e.Text)
		}
	}
	m.queue = slices.DeleteFunc(m.queue, leaves)
	return effect
}

// AwaitsTurn reports whether the agent has acknowledged a prompt, and is about to show that it works on it.
func (m *Machine) AwaitsTurn(now time.Time) bool { return now.Before(m.awaitedUntil) }

// TurnSeen says that a turn has begun or ended, and reports whether it was awaited.
func (m *Machine) TurnSeen(now time.Time) (awaited bool) {
	awaited, m.awaitedUntil = m.AwaitsTurn(now), time.Time{}
	return awaited
}
