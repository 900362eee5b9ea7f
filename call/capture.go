package call

import (
	"context"
	"sync/atomic"
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	frameLength = time.Second * mic.FrameSamples / mic.Rate
	// framesPerReading sets the pace of the level meter.
	framesPerReading = 3
	orderQueue       = 256
)

type orderKind int

const (
	orderPress orderKind = iota
	orderRelease
	orderMute
	orderUnmute
	orderStop
)

// order is the loop's word to the capture goroutine.
type order struct {
	kind orderKind
	hold string
	at   time.Time
}

// reading is what the capture goroutine tells the loop.
type reading struct {
	level float64
	// The rest is known in hands-free calls only.
	voiced, overlapped, halfDuplex bool
}

// capture is the goroutine between the lease and the uplink. It alone decides which audio leaves.
type capture struct {
	mode    protocol.CallMode
	rate    int
	orders  chan order
	speaker atomic.Pointer[speaker]
	uplink  *uplink
	report  func(reading)

	lease     *mic.Lease
	resampler *audio.Resampler
	pcm       []int16
	muted     bool
	stopping  bool
	err       error

	last       reading
	peak       float64
	unreported int

	holds   []hold // capture_hold.go
	clock   frameClock
	overdue *time.Timer

	voice       *vad.Detector // capture_handsfree.go
	streaming   bool
	audibleTill time.Time
	prelude     func() []int16
}

func newCapture(mode protocol.CallMode, rate int, out *uplink, report func(reading)) *capture {
	return &capture{mode: mode, rate: rate, orders: make(chan order, orderQueue), uplink: out, report: report}
}

// run returns after a stop order, once the audio captured before it has been queued.
func (c *capture) run(ctx context.Context, lease *mic.Lease) error {
	c.lease, c.resampler, c.voice = lease, audio.NewResampler(mic.Rate, c.rate), vad.New(c.rate)
	c.overdue = time.NewTimer(holdLimit)
	c.overdue.Stop()
	defer c.overdue.Stop()
	for c.err == nil && (!c.stopping || len(c.holds) > 0) {
		select {
		case o := <-c.orders:
			c.obey(o)
		case frame, open := <-lease.Frames():
			c.take(&frame, open)
		case <-c.overdue.C:
			c.takeWaiting()
			c.endReleasedHolds()
		case <-ctx.Done():
			return nil
		}
	}
	c.takeWaiting()
	for len(c.holds) > 0 {
		c.endHold()
	}
	if c.mode == protocol.ModeHandsFree && !c.muted {
		c.pauseStream()
	}
	return c.err
}

// forgetDevices follows run. The last call is kept, and should not keep seconds of its sound in their buffers.
func (c *capture) forgetDevices() {
	c.lease = nil
	c.speaker.Store(nil)
}

func (c *capture) obey(o order) {
	switch o.kind {
	case orderPress:
		c.press(o)
	case orderRelease:
		c.release(o)
	case orderMute, orderUnmute:
		c.muted, c.prelude = o.kind == orderMute, nil
		c.lease.SetMuted(c.muted)
		c.clock = frameClock{}
		if c.mode == protocol.ModeHandsFree && c.muted {
			c.pauseStream()
		} else if c.mode == protocol.ModeHandsFree {
			c.send(func(conn providers.Conn) error { return conn.SetMuted(false) })
		}
	case orderStop:
		c.stopping = true
	}
}

func (c *capture) takeWaiting() {
	for range len(c.lease.Frames()) {
		frame, open := <-c.lease.Frames()
		c.take(&frame, open)
	}
}

func (c *capture) take(frame *mic.Frame, open bool) {
	// An order given before this frame was captured must apply to it.
	for range len(c.orders) {
		c.obey(<-c.orders)
	}
	switch {
	case !open:
		c.keep(notices.Internal.Wrap(c.lease.Err()))
	case c.muted || !c.lease.Current(frame.Epoch):
	case c.mode == protocol.ModeHold:
		c.takeHeld(frame)
	default:
		c.takeHandsFree(frame)
	}
}

func (c *capture) send(message func(providers.Conn) error) { c.keep(c.uplink.message(message)) }

func (c *capture) keep(err error) {
	if c.err == nil {
		c.err = err
	}
}

// measure reports at the meter's pace, and at once when anything but the level changed.
func (c *capture) measure(pcm []int16, now reading) {
	c.peak = max(c.peak, audio.Level(pcm))
	c.unreported--
	if c.unreported > 0 && now == c.last {
		return
	}
	c.last = now
	now.level, c.peak, c.unreported = c.peak, 0, framesPerReading
	c.report(now)
}
