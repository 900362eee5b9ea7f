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

// uplink keeps everything bound for the provider in one order, and holds it while the provider connects.
type uplink struct {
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

func newUplink(rate int) *uplink { return &uplink{rate: rate, wake: make(chan struct{}, 1)} }

func (u *uplink) audio(pcm []int16) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.queued.samples) > backlogSeconds*u.rate {
		return notices.CallOverloaded.Err()
	}
	u.queued.samples = append(u.queued.samples, pcm...)
	u.signal()
	return nil
}

func (u *uplink) message(send func(providers.Conn) error) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.queued.messages) >= backlogMessages {
		return notices.CallOverloaded.Err()
	}
	u.queued.messages = append(u.queued.messages, message{len(u.queued.samples), send})
	u.signal()
	return nil
}

// close makes send return once the queue is empty.
func (u *uplink) close() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.closed = true
	u.signal()
}

func (u *uplink) signal() {
	select {
	case u.wake <- struct{}{}:
	default:
	}
}

// send is the one goroutine that writes to conn. Two batches take turns, so a steady call allocates nothing.
func (u *uplink) send(ctx context.Context, conn providers.Conn) error {
	var taken batch
	for {
		select {
		case <-u.wake:
		case <-ctx.Done():
			return ctx.Err()
		}
		if cap(taken.samples) > u.rate {
			taken.samples = nil // the backlog of a slow start is not kept for the whole call
		}
		u.mu.Lock()
		taken, u.queued = u.queued, batch{taken.samples[:0], taken.messages[:0]}
		closed := u.closed
		u.mu.Unlock()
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
