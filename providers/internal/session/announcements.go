package session

import (
	"slices"
	"time"

	"earshot/internal/bounded"
)

const (
	maxWaiting = 4
	maxAge     = 15 * time.Second
)

// Announcements are the latest few that wait until neither the user nor the model is speaking, oldest first.
type Announcements struct {
	waiting []announcement
	taken   announcement
}

type announcement struct {
	text  string
	added time.Time
}

func (q *Announcements) add(text string) {
	q.waiting = bounded.Append(q.waiting, announcement{text, time.Now()}, maxWaiting)
}

// Next removes and returns the oldest one that is still news.
func (q *Announcements) Next() (text string, ok bool) {
	q.waiting = slices.DeleteFunc(q.waiting, func(a announcement) bool { return time.Since(a.added) > maxAge })
	if len(q.waiting) == 0 {
		return "", false
	}
	q.taken, q.waiting = q.waiting[0], q.waiting[1:]
	return q.taken.text, true
}

// PutBack undoes Next, for an announcement that the server refused. It keeps its age.
func (q *Announcements) PutBack() { q.waiting = slices.Insert(q.waiting, 0, q.taken) }

// Clear removes them all.
func (q *Announcements) Clear() { q.waiting = nil }
