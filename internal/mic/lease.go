package mic

import (
	"sync"
	"sync/atomic"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Backlog is how much sound may wait unread. A holder that falls further behind loses its lease.
const Backlog = 5 * time.Second

// mutedEpoch is a muted lease's epoch. No frame carries it.
const mutedEpoch = 0

// Lease is one holder's use of the microphone.
type Lease struct {
	microphone *Microphone
	holder     protocol.MicState
	deviceName string
	epoch      atomic.Uint64
	granted    chan struct{}
	ended      chan struct{}
	err        error // set before ended is closed

	sending sync.Mutex // keeps a send apart from the closing of frames
	frames  chan Frame
	overran bool
}

func newLease(m *Microphone, holder protocol.MicState, deviceName string) *Lease {
	l := &Lease{
		microphone: m, holder: holder, deviceName: deviceName,
		granted: make(chan struct{}), ended: make(chan struct{}),
		frames: make(chan Frame, Backlog*Rate/FrameSamples/time.Second),
	}
	l.SetMuted(false)
	return l
}

// Frames delivers everything captured for this lease. It is closed, behind the last frame, on release or loss.
// Standby's frames pause during a call or an enrolment, and go on in a new epoch.
func (l *Lease) Frames() <-chan Frame { return l.frames }

// Err says why the lease was lost. It is nil while the lease is held and after Release.
func (l *Lease) Err() error {
	if isClosed(l.ended) {
		return l.err
	}
	return nil
}

// SetMuted stops or resumes the frames. A change makes all earlier frames stale.
func (l *Lease) SetMuted(muted bool) {
	if muted {
		l.epoch.Store(mutedEpoch)
	} else {
		l.epoch.CompareAndSwap(mutedEpoch, l.microphone.epochs.Add(1))
	}
}

// Current reports whether a frame of that epoch may still be used.
// The end of the lease makes nothing stale, so the last words can be read after it.
func (l *Lease) Current(epoch uint64) bool { return epoch != mutedEpoch && epoch == l.epoch.Load() }

// Release gives the microphone back and, unless another holder goes on with it, waits for the device to close.
// After a second it gives up, and the microphone is quarantined until the device does close. Releasing twice is harmless.
func (l *Lease) Release() error {
	m := l.microphone
	var c *capture
	m.update(func() {
		m.endLocked(l, nil)
		c = m.capture
	})
	if c == nil || !isClosed(c.retired) {
		return nil
	}
	select {
	case <-c.closed:
		return nil
	case <-c.overdue:
		return notices.LiveMicQuarantined.Err()
	}
}

// advance starts a new epoch, unless the lease is muted.
func (l *Lease) advance() {
	if epoch := l.epoch.Load(); epoch != mutedEpoch {
		l.epoch.CompareAndSwap(epoch, l.microphone.epochs.Add(1))
	}
}

func (l *Lease) grantLocked() {
	if !isClosed(l.granted) {
		close(l.granted)
	}
}

// offer never waits. It reports false from the first frame that found no room, so that none follows a hole.
func (l *Lease) offer(frame *Frame) bool {
	if !l.sending.TryLock() {
		return true // only end competes for it
	}
	defer l.sending.Unlock()
	if isClosed(l.ended) {
		return true
	}
	l.overran = l.overran || len(l.frames) == cap(l.frames)
	if !l.overran {
		l.frames <- *frame
	}
	return !l.overran
}

func (l *Lease) end(cause error) {
	l.sending.Lock()
	defer l.sending.Unlock()
	l.err = cause
	if l.overran {
		l.err = notices.LiveMicOverrun.Err()
	}
	close(l.ended)
	close(l.frames)
}
