package transport

import (
	"errors"
	"sync"

	"earshot/internal/notices"
	"earshot/providers"
)

const (
	pauseAtEvents = 64   // Wait holds the reader back from here
	maxEvents     = 4096 // only a source that cannot wait gets this far
)

// Stream is a Conn's event channel. It ends with exactly one Closed, which carries the first cause.
// Every Stream must be closed, or else failed and read to its end.
type Stream struct {
	out    chan providers.Event
	done   chan struct{} // closed by the first Fail or Close
	hungUp chan struct{} // closed by Close
	hangUp sync.Once

	mu      sync.Mutex
	changed *sync.Cond
	queue   []providers.Event
	ended   bool
	cause   error
}

// NewStream starts a stream.
func NewStream() *Stream {
	s := &Stream{out: make(chan providers.Event, 1), done: make(chan struct{}), hungUp: make(chan struct{})}
	s.changed = sync.NewCond(&s.mu)
	go s.deliver()
	return s
}

// Events is what Conn.Events returns.
func (s *Stream) Events() <-chan providers.Event { return s.out }

// Done is closed once the stream has failed or been closed.
func (s *Stream) Done() <-chan struct{} { return s.done }

// Err is nil while the stream is open. Afterwards it is what a Conn's method should return.
func (s *Stream) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended && s.cause == nil {
		return errHungUp
	}
	return s.cause
}

// Emit queues an event without blocking. It does nothing once the stream has ended.
func (s *Stream) Emit(event providers.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) >= maxEvents {
		s.endLocked(notices.Internal.Wrap(errors.New("provider events are not being read")))
	}
	if !s.ended {
		s.queue = append(s.queue, event)
		s.changed.Broadcast()
	}
}

// Wait blocks while the receiver is far behind, and reports whether the stream is still open.
// Call it before reading each message, with no lock held.
func (s *Stream) Wait() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.ended && len(s.queue) >= pauseAtEvents {
		s.changed.Wait()
	}
	return !s.ended
}

// Fail ends the stream with err, after the events already queued. Only the first ending counts.
func (s *Stream) Fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endLocked(notices.LiveNetwork.Wrap(err))
}

// Close ends the stream and drops the events that nobody has read.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endLocked(nil)
	s.hangUp.Do(func() { close(s.hungUp) })
}

func (s *Stream) endLocked(cause error) {
	if !s.ended {
		s.ended, s.cause = true, cause
		close(s.done)
		s.changed.Broadcast()
	}
}

func (s *Stream) deliver() {
	defer close(s.out)
	for {
		event := s.next()
		select {
		case s.out <- event:
			if _, last := event.(providers.Closed); last {
				return
			}
		case <-s.hungUp:
			// Make room, so that Closed can be left for a reader who may never come.
			select {
			case <-s.out:
			default:
			}
			s.out <- providers.Closed{Err: s.cause}
			return
		}
	}
}

func (s *Stream) next() providers.Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) == 0 && !s.ended {
		s.changed.Wait()
	}
	if len(s.queue) == 0 {
		return providers.Closed{Err: s.cause}
	}
	event := s.queue[0]
	s.queue[0] = nil
	s.queue = s.queue[1:]
	s.changed.Broadcast()
	return event
}
