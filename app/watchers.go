package app

import (
	"context"
	"reflect"
	"sync"

	"earshot/internal/protocol"
)

// watcherLag is how many snapshots a watcher may fall behind before it misses the oldest.
const watcherLag = 64

// watchers hands each new snapshot to every front end without ever waiting for one.
type watchers struct {
	mu     sync.Mutex
	latest protocol.Snapshot
	queues map[chan protocol.Snapshot]struct{}
}

func (w *watchers) current() protocol.Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.latest
}

func (w *watchers) publish(snapshot protocol.Snapshot) (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if reflect.DeepEqual(&snapshot, &w.latest) {
		return false
	}
	w.latest = snapshot
	for queue := range w.queues {
		if len(queue) == cap(queue) {
			select {
			case <-queue:
			default:
			}
		}
		queue <- snapshot
	}
	return true
}

func (w *watchers) watch(ctx context.Context) <-chan protocol.Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	queue := make(chan protocol.Snapshot, watcherLag)
	queue <- w.latest
	if w.queues == nil {
		w.queues = map[chan protocol.Snapshot]struct{}{}
	}
	w.queues[queue] = struct{}{}
	context.AfterFunc(ctx, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.queues, queue)
		close(queue)
	})
	return queue
}
