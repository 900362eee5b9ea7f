// Package mic lends the microphone to one holder at a time.
//
// A call or an enrolment takes it over from standby without closing the device, and gives it back afterwards.
// A talk key that may yet be part of a chord listens beside whoever has it. With no holder the device is closed.
package mic

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	openLimit  = 3 * time.Second
	closeLimit = time.Second
	// maxUnreported bounds the states that wait for a slow observer. The oldest go first.
	maxUnreported = 64
)

// Opener starts a microphone.
type Opener = audio.Opener

// Microphone hands out leases. Its methods, and theirs, may be called from any goroutine.
type Microphone struct {
	open    Opener
	changed func(protocol.MicState)
	epochs  atomic.Uint64 // no two stretches of capture share one
	serials atomic.Uint64

	mu         sync.Mutex
	exclusive  *Lease   // a call's or an enrolment's
	standby    *Lease   // paused while there is an exclusive one
	key        *Lease   // gets the same frames as either of those
	capture    *capture // from the start of opening to the end of closing
	state      protocol.MicState
	unreported []protocol.MicState
	reporting  bool
}

// New opens nothing yet. Unless it is nil, changed is told each new state in order, on a goroutine of its own.
func New(open Opener, changed func(protocol.MicState)) *Microphone {
	return &Microphone{open: open, changed: changed, state: protocol.MicFree}
}

// Acquire returns once the device is running; ctx bounds only that wait. holder is MicStandby, MicCall, MicEnrolment or MicKey.
// Standby asked for during a call or an enrolment is granted at once, and gets its frames afterwards.
func (m *Microphone) Acquire(ctx context.Context, holder protocol.MicState, deviceName string) (*Lease, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lease := newLease(m, holder, deviceName)
	m.update(func() {
		slot := &m.exclusive
		switch holder {
		case protocol.MicStandby:
			slot = &m.standby
		case protocol.MicKey:
			slot = &m.key
		}
		switch {
		case m.state == protocol.MicQuarantined:
			m.endLocked(lease, notices.LiveMicQuarantined.Err())
		case *slot != nil:
			m.endLocked(lease, notices.LiveMicBusy.Err())
		default:
			*slot = lease
		}
	})
	var err error
	select {
	case <-lease.granted:
		return lease, nil
	case <-lease.ended:
		return nil, lease.Err()
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(openLimit):
		err = notices.LiveMicNotFound.Errorf("the sound server does not answer")
	}
	m.update(func() { m.endLocked(lease, err) })
	return nil, err
}

// FollowDefault moves an open default microphone to the device that is the default now. Its leases go on.
// It waits for the sound server.
func (m *Microphone) FollowDefault() (moved bool) {
	input, open := m.input()
	return open && input.FollowDefault()
}

// DeviceMuted reports whether the system has muted the open device. It waits for the sound server.
func (m *Microphone) DeviceMuted() bool {
	input, open := m.input()
	return open && input.Muted()
}

func (m *Microphone) input() (input audio.Input, open bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.capture != nil && !isClosed(m.capture.retired) {
		input, open = m.capture.device.(audio.Input)
	}
	return input, open
}

// update makes a change under the lock, then brings the device and the visible state into line with the leases.
func (m *Microphone) update(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()

	active := cmp.Or(m.exclusive, m.standby, m.key)
	if m.standby != nil && m.standby != active {
		m.standby.grantLocked()
	}
	if m.capture == nil && active != nil {
		m.capture = newCapture(active.deviceName, &m.serials)
		go m.run(m.capture)
	}
	switch c := m.capture; {
	case c == nil:
		m.showLocked(protocol.MicFree)
	case isClosed(c.overdue):
		m.showLocked(protocol.MicQuarantined)
	case isClosed(c.retired):
	case active == nil || active.deviceName != c.deviceName:
		m.retireLocked(c)
	default:
		c.key.Store(m.key)
		if c.lease.Load() != active {
			active.advance() // what standby heard before a call does not run on into what it hears after
			c.lease.Store(active)
		}
		if input, ok := c.device.(audio.Input); ok {
			input.SetBatched(active.holder == protocol.MicStandby)
		}
		if c.device != nil {
			active.grantLocked()
			if m.key != nil {
				m.key.grantLocked()
			}
			m.showLocked(active.holder)
		}
	}
}

// run owns one opening of the device.
func (m *Microphone) run(c *capture) {
	device, err := m.open(c.deviceName, Rate, c.receive, func(cause error) { m.fail(c, notices.LiveMicLost.Wrap(cause)) })
	if err != nil {
		m.fail(c, notices.LiveMicNotFound.Wrap(err))
	} else {
		m.update(func() { c.device = device })
		for !isClosed(c.retired) {
			select {
			case lease := <-c.overrun:
				m.update(func() { m.endLocked(lease, notices.LiveMicOverrun.Err()) })
			case <-c.retired:
			}
		}
		_ = device.Close() // its return is the confirmation
	}
	m.update(func() {
		c.deadline.Stop()
		m.capture = nil
		close(c.closed)
	})
}

// fail ends the leases on a device that is gone.
func (m *Microphone) fail(c *capture, cause error) {
	m.update(func() {
		if isClosed(c.retired) {
			return
		}
		for _, lease := range []*Lease{m.exclusive, m.standby, m.key} {
			if lease != nil && lease.deviceName == c.deviceName {
				m.endLocked(lease, cause)
			}
		}
		m.retireLocked(c)
	})
}

// retireLocked has the device closed, and quarantines it if that takes too long.
func (m *Microphone) retireLocked(c *capture) {
	c.lease.Store(nil)
	close(c.retired)
	c.deadline = time.AfterFunc(closeLimit, func() {
		m.update(func() {
			if m.capture == c {
				close(c.overdue)
				m.endLocked(m.exclusive, notices.LiveMicQuarantined.Err())
				m.endLocked(m.standby, notices.LiveMicQuarantined.Err())
				m.endLocked(m.key, notices.LiveMicQuarantined.Err())
			}
		})
	})
}

func (m *Microphone) endLocked(lease *Lease, cause error) {
	if lease == nil || isClosed(lease.ended) {
		return
	}
	switch lease {
	case m.exclusive:
		m.exclusive = nil
	case m.standby:
		m.standby = nil
	case m.key:
		m.key = nil
	}
	lease.end(cause)
}

func (m *Microphone) showLocked(state protocol.MicState) {
	if state == m.state {
		return
	}
	m.state = state
	if m.changed == nil {
		return
	}
	m.unreported = append(m.unreported[max(0, len(m.unreported)-maxUnreported+1):], state)
	if !m.reporting {
		m.reporting = true
		go m.report()
	}
}

func (m *Microphone) report() {
	for {
		m.mu.Lock()
		states := m.unreported
		m.unreported, m.reporting = nil, len(states) > 0
		m.mu.Unlock()
		if len(states) == 0 {
			return
		}
		for _, state := range states {
			m.changed(state)
		}
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
