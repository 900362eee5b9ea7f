package front

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	maxPending      = 16
	commandDeadline = 2 * time.Minute
)

// Sender runs commands in the background, side by side: Cancel must not wait behind the send that it cancels.
type Sender struct {
	ctx     context.Context
	stop    context.CancelFunc
	core    protocol.Core
	slots   chan struct{}
	running sync.WaitGroup
}

// NewSender returns a Sender that must be closed.
func NewSender(ctx context.Context, core protocol.Core) *Sender {
	ctx, stop := context.WithCancel(ctx)
	return &Sender{ctx: ctx, stop: stop, core: core, slots: make(chan struct{}, maxPending)}
}

// Send never blocks. The core itself turns a failure into a notice.
func (s *Sender) Send(cmd protocol.Command) {
	select {
	case s.slots <- struct{}{}:
	default:
		slog.Warn("dropped a click: too many commands are pending", "op", cmd.Op)
		return
	}
	s.running.Go(func() {
		defer func() { <-s.slots }()
		ctx, cancel := context.WithTimeout(s.ctx, commandDeadline)
		defer cancel()
		if _, err := s.core.Do(ctx, cmd); err != nil {
			slog.Debug("command failed", "op", cmd.Op, "code", notices.CodeOf(err))
		}
	})
}

// Close cancels the pending commands and waits for them.
func (s *Sender) Close() {
	s.stop()
	s.running.Wait()
}
