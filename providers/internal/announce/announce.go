// Package announce holds announcements until neither the user nor the model is speaking.
package announce

import (
	"slices"
	"time"

	"earshot/internal/bounded"
)

const (
	maxWaiting = 4
	maxAge     = 15 * time.Second
)

// Queue keeps the latest few announcements, oldest first. The zero value is empty.
type Queue struct{ waiting []announcement }

type announcement struct {
	text  string
	added time.Time
}

// Add drops the oldest announcement if the queue is full.
func (q *Queue) Add(text string) {
	q.waiting = bounded.Append(q.waiting, announcement{text, time.Now()}, maxWaiting)
}

// Next removes and returns the oldest announcement.
func (q *Queue) Next() (text string, ok bool) {
	if q.Empty() {
		return "", false
	}
	text, q.waiting = q.waiting[0].text, q.waiting[1:]
	return text, true
}

// PutBack undoes Next, for an announcement that the server refused.
func (q *Queue) PutBack(text string) {
	q.waiting = slices.Insert(q.waiting, 0, announcement{text, time.Now()})
}

// DropStale removes what has waited too long to be news.
func (q *Queue) DropStale() {
	q.waiting = slices.DeleteFunc(q.waiting, func(a announcement) bool { return time.Since(a.added) > maxAge })
}

// Clear removes everything.
func (q *Queue) Clear() { q.waiting = nil }

// Empty reports whether nothing waits.
func (q *Queue) Empty() bool { return len(q.waiting) == 0 }
