// Package eventqueue is the bounded queue behind Session.Events.
package eventqueue

import (
	"sync"

	"earshot/agents"
)

const capacity = 128

// Queue never makes its producer wait. It is safe for concurrent use.
type Queue struct {
	mu     sync.Mutex
	events chan agents.Event
	closed bool
}

// New returns an empty queue.
func New() *Queue { return &Queue{events: make(chan agents.Event, capacity)} }

// Events yields what was pushed, and is closed after Close.
func (q *Queue) Events() <-chan agents.Event { return q.events }

// Push adds an event. A full queue loses its oldest, since the newest tell the session's state.
func (q *Queue) Push(event agents.Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return
	}
	if len(q.events) == capacity {
		select {
		case <-q.events:
		default: // the reader has just emptied it
		}
	}
	q.events <- event
}

// Close ends the queue; what is in it can still be read. Closing twice is harmless.
func (q *Queue) Close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.closed = true
		close(q.events)
	}
}
