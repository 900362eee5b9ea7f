// Package snapshots hands the program's state to its front ends.
package snapshots

import (
	"context"
	"reflect"
	"sync"

	"earshot/internal/protocol"
)

// watcherLag is how many snapshots a watcher may fall behind before it misses the oldest.
const watcherLag = 64

// Hub passes each new snapshot to every watcher without ever waiting for one.
// The zero value is ready for use from any goroutine.
type Hub struct {
	mu     sync.Mutex
	latest protocol.Snapshot
	queues map[chan protocol.Snapshot]struct{}
}

// Current returns the latest snapshot.
func (h *Hub) Current() protocol.Snapshot {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.latest
}

// Publish passes a snapshot on, unless it equals the last.
func (h *Hub) Publish(snapshot protocol.Snapshot) (changed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if reflect.DeepEqual(&snapshot, &h.latest) {
		return false
	}
	h.latest = snapshot
	for queue := range h.queues {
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

// Watch delivers the current snapshot and then each new one. The channel is closed when ctx ends.
func (h *Hub) Watch(ctx context.Context) <-chan protocol.Snapshot {
	h.mu.Lock()
	defer h.mu.Unlock()
	queue := make(chan protocol.Snapshot, watcherLag)
	queue <- h.latest
	if h.queues == nil {
		h.queues = map[chan protocol.Snapshot]struct{}{}
	}
	h.queues[queue] = struct{}{}
	context.AfterFunc(ctx, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.queues, queue)
		close(queue)
	})
	return queue
}
