package call

import (
	"context"
	"sync"

	"earshot/internal/notices"
	"earshot/providers"
)

const (
	// A backlog can only build up while dialling or while the last call closes.
	backlogSeconds  = 180
	backlogMessages = 1024
)

// sendQueue keeps everything bound for the provider in one order, and holds it while the provider connects.
type sendQueue struct {
	rate int
	wake chan struct{}

	mu     sync.Mutex
	queued batch
	closed bool
}

type batch struct {
	samples  []int16
	messages []message
}

// message is a step that comes after the first `after` samples of its batch.
type message struct {
	after int
	send  func(providers.Conn) error
}

func newSendQueue(rate int) *sendQueue { return &sendQueue{rate: rate, wake: make(chan struct{}, 1)} }

func (q *sendQueue) audio(pcm []int16) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.queued.samples) > backlogSeconds*q.rate {
		return notices.CallOverloaded.Err()
	}
	q.queued.samples = append(q.queued.samples, pcm...)
	q.signal()
	return nil
}

func (q *sendQueue) message(send func(providers.Conn) error) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.queued.messages) >= backlogMessages {
		return notices.CallOverloaded.Err()
	}
	q.queued.messages = append(q.queued.messages, message{len(q.queued.samples), send})
	q.signal()
	return nil
}

// close makes send return once the queue is empty.
func (q *sendQueue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.signal()
}

func (q *sendQueue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// send is the one goroutine that writes to conn. Two batches alternate, so a steady call allocates nothing.
func (q *sendQueue) send(ctx context.Context, conn providers.Conn) error {
	var taken batch
	for {
		select {
		case <-q.wake:
		case <-ctx.Done():
			return ctx.Err()
		}
		if cap(taken.samples) > q.rate {
			taken.samples = nil // the backlog of a slow start is not kept for the whole call
		}
		q.mu.Lock()
		taken, q.queued = q.queued, batch{taken.samples[:0], taken.messages[:0]}
		closed := q.closed
		q.mu.Unlock()
		if err := taken.writeTo(ctx, conn); err != nil || closed {
			return err
		}
	}
}

func (b batch) writeTo(ctx context.Context, conn providers.Conn) error {
	sent := 0
	sendUpTo := func(end int) error {
		if err := ctx.Err(); err != nil || end == sent {
			return err
		}
		pcm := b.samples[sent:end]
		sent = end
		return conn.SendAudio(pcm)
	}
	for _, m := range b.messages {
		if err := sendUpTo(m.after); err != nil {
			return err
		}
		if err := m.send(conn); err != nil {
			return err
		}
	}
	return sendUpTo(len(b.samples))
}
