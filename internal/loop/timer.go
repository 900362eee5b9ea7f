package loop

import (
	"sync"
	"time"
)

// Owner runs tasks one at a time. It is a Loop, or a lock around some state.
type Owner interface{ Post(task func()) }

// Locked is an Owner that runs each task at once, with a lock held.
type Locked struct{ sync.Locker }

// Post implements Owner.
func (l Locked) Post(task func()) {
	l.Lock()
	defer l.Unlock()
	task()
}

// Timer has its owner run one task after a delay. The zero value is stopped; only that one owner may use it.
type Timer struct {
	armed *time.Timer
	task  func()
}

// Set replaces whatever the timer was waiting for. It allocates nothing while the timer is still waiting.
func (t *Timer) Set(owner Owner, delay time.Duration, task func()) {
	t.task = task
	if t.armed != nil && t.armed.Stop() {
		t.armed.Reset(delay)
		return
	}
	var armed *time.Timer
	armed = time.AfterFunc(delay, func() {
		owner.Post(func() {
			// It may have been stopped or set again while this task was queued.
			if t.armed == armed {
				task := t.task
				t.Stop()
				task()
			}
		})
	})
	t.armed = armed
}

// Pending reports whether a task is set and has not begun.
func (t *Timer) Pending() bool { return t.armed != nil }

// Stop guarantees that the task will not run.
func (t *Timer) Stop() {
	if t.armed != nil {
		t.armed.Stop()
	}
	*t = Timer{}
}
