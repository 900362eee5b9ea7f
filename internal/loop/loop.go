// Package loop is the goroutine that owns the call, the drafts and the gate. Keys, transcripts,
// agent events and timers reach that state one at a time, so their order is never in doubt.
package loop

import (
	"context"
)

const queueSize = 1024

// Loop runs tasks in the order in which they were posted. A task must not block.
type Loop struct {
	tasks   chan func()
	sequels []func()
	stopped chan struct{}
}

// New returns a loop that queues tasks until Run is called.
func New() *Loop {
	return &Loop{tasks: make(chan func(), queueSize), stopped: make(chan struct{})}
}

// Run works until ctx ends, and calls settled after every task.
func (l *Loop) Run(ctx context.Context, settled func()) {
	defer close(l.stopped)
	for {
		select {
		case task := <-l.tasks:
			task()
			settled()
			for i := 0; i < len(l.sequels); i++ { // a sequel may add another
				l.sequels[i]()
				settled()
			}
			l.sequels = nil
		case <-ctx.Done():
			return
		}
	}
}

// Post queues a task from another goroutine. Once the loop has stopped, tasks are dropped.
func (l *Loop) Post(task func()) {
	select {
	case l.tasks <- task:
	case <-l.stopped:
	}
}

// CatchUp returns once all that was posted has run, or the loop has stopped. No task may call it.
func (l *Loop) CatchUp() {
	done := make(chan struct{})
	l.Post(func() { close(done) })
	select {
	case <-done:
	case <-l.stopped:
	}
}

// Then runs a task of its own after the running one, ahead of all that was posted. Only a task may call it.
func (l *Loop) Then(task func()) { l.sequels = append(l.sequels, task) }

// Stopped is closed when no further task will run.
func (l *Loop) Stopped() <-chan struct{} { return l.stopped }
