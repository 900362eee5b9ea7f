// Package mictest is a microphone for tests. It has no goroutine or clock, so it works inside a testing/synctest bubble.
package mictest

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"earshot/internal/notices"
)

// Device hears what the test feeds it.
type Device struct {
	mu         sync.Mutex
	stream     *stream
	opened     []string
	unplugged  bool
	hang       chan struct{}
	batched    atomic.Bool
	muted      atomic.Bool
	newDefault atomic.Bool
}

type stream struct {
	device   *Device
	captured func([]int16)
	lost     func(error)
	dead     bool
}

// New returns a microphone that is plugged in.
func New() *Device { return &Device{} }

// Open is a mic.Opener.
func (d *Device) Open(deviceName string, _ int, captured func([]int16), lost func(error)) (io.Closer, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.unplugged {
		return nil, notices.LiveMicNotFound.Err()
	}
	if d.stream != nil {
		return nil, errors.New("mictest: opened twice")
	}
	d.stream, d.opened = &stream{device: d, captured: captured, lost: lost}, append(d.opened, deviceName)
	return d.stream, nil
}

// Feed captures pcm, at mic.Rate, in an instant; more than mic.Backlog at once overruns the lease.
// A closed or unplugged device hears nothing.
func (d *Device) Feed(pcm []int16) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stream != nil && !d.stream.dead {
		d.stream.captured(pcm)
	}
}

// Unplug reports the open device as lost, and makes Open fail.
func (d *Device) Unplug() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.unplugged = true
	if d.stream != nil && !d.stream.dead {
		d.stream.dead = true
		d.stream.lost(notices.LiveMicLost.Err())
	}
}

// Plug lets Open succeed again.
func (d *Device) Plug() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.unplugged = false
}

// IsOpen reports whether the device has been opened and not yet closed.
func (d *Device) IsOpen() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stream != nil
}

// Opened lists the device name of every successful Open.
func (d *Device) Opened() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return append([]string(nil), d.opened...)
}

// HangClose makes closing wait until finish is called.
func (d *Device) HangClose() (finish func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	hang := make(chan struct{})
	d.hang = hang
	return sync.OnceFunc(func() { close(hang) })
}

// Batched reports whether samples were last allowed to come late. Feed delivers at once all the same.
func (d *Device) Batched() bool { return d.batched.Load() }

// SetMuted sets the system's switch. Feed delivers all the same.
func (d *Device) SetMuted(muted bool) { d.muted.Store(muted) }

// ChangeDefault makes another device the system's default.
func (d *Device) ChangeDefault() { d.newDefault.Store(true) }

// Followed reports whether the open device has followed the last ChangeDefault.
func (d *Device) Followed() bool { return !d.newDefault.Load() }

func (s *stream) SetBatched(batched bool) { s.device.batched.Store(batched) }
func (s *stream) FollowDefault() bool     { return s.device.newDefault.Swap(false) }
func (s *stream) Muted() bool             { return s.device.muted.Load() }

func (s *stream) Close() error {
	d := s.device
	d.mu.Lock()
	hang := d.hang
	d.mu.Unlock()
	if hang != nil {
		<-hang
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stream = nil
	return nil
}
