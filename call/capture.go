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
	commandQueue     = 256
)

type commandKind int

const (
	commandPress commandKind = iota
	commandRelease
	commandMute
	commandUnmute
	commandStop
)

// command is what the loop tells the capture goroutine.
type command struct {
	kind commandKind
	hold string
	at   time.Time
	// preroll is the start of a hold that was not yet known to be one.
	preroll *preroll
}

// reading is what the capture goroutine tells the loop.
type reading struct {
	level float64
	// The rest is known in hands-free calls only.
	voiced, overlapped, halfDuplex bool
}

// capture is the goroutine between the lease and the send queue. It alone decides which audio leaves.
type capture struct {
	mode     protocol.CallMode
	rate     int
	commands chan command
	speaker  atomic.Pointer[speaker]
	queue    *sendQueue
	report   func(reading)
	// keep, if set, is given all the audio of each hold.
	keep func(hold string, pcm []int16)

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
	// early is a preroll's frames until they are passed on, and replayed the serial of the last of them.
	early    []mic.Frame
	replayed uint64

	voice       *vad.Detector // capture_handsfree.go
	streaming   bool
	audibleTill time.Time
	prelude     func() []int16
}

func newCapture(mode protocol.CallMode, rate int, queue *sendQueue, report func(reading)) *capture {
	return &capture{mode: mode, rate: rate, commands: make(chan command, commandQueue), queue: queue, report: report}
}

// run returns after a stop command, once the audio captured before it has been queued.
func (c *capture) run(ctx context.Context, lease *mic.Lease) error {
	c.lease, c.resampler, c.voice = lease, audio.NewResampler(mic.Rate, c.rate), vad.New(c.rate)
	c.overdue = time.NewTimer(holdLimit)
	c.overdue.Stop()
	defer c.overdue.Stop()
	for c.err == nil && (!c.stopping || len(c.holds) > 0) {
		select {
		case cmd := <-c.commands:
			c.apply(cmd)
		case frame, open := <-lease.Frames():
			c.take(&frame, open)
		case <-c.overdue.C:
			c.takeWaiting()
			c.endReleasedHolds()
		case <-ctx.Done():
			for i := range c.holds {
				c.handOver(&c.holds[i])
			}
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

// forgetDevices drops the devices' buffers once run is over, because the manager keeps the last call.
func (c *capture) forgetDevices() {
	c.lease, c.early = nil, nil
	c.speaker.Store(nil)
}

func (c *capture) apply(cmd command) {
	switch cmd.kind {
	case commandPress:
		c.press(cmd)
	case commandRelease:
		c.release(cmd)
	case commandMute, commandUnmute:
		c.muted, c.prelude = cmd.kind == commandMute, nil
		c.lease.SetMuted(c.muted)
		c.clock = frameClock{}
		if c.mode == protocol.ModeHandsFree && c.muted {
			c.pauseStream()
		} else if c.mode == protocol.ModeHandsFree {
			c.send(func(conn providers.Conn) error { return conn.SetMuted(false) })
		}
	case commandStop:
		c.stopping = true
	}
}

func (c *capture) takeWaiting() {
	c.takeEarly()
	for range len(c.lease.Frames()) {
		frame, open := <-c.lease.Frames()
		c.take(&frame, open)
	}
}

func (c *capture) take(frame *mic.Frame, open bool) {
	// A command given before this frame was captured must apply to it.
	for range len(c.commands) {
		c.apply(<-c.commands)
	}
	c.takeEarly()
	switch {
	case !open:
		c.noteError(notices.Internal.Wrap(c.lease.Err()))
	case c.muted || !c.lease.Current(frame.Epoch) || frame.Serial <= c.replayed:
	case c.mode == protocol.ModeHold:
		c.takeHeld(frame)
	default:
		c.takeHandsFree(frame)
	}
}

func (c *capture) send(message func(providers.Conn) error) { c.noteError(c.queue.message(message)) }

// noteError keeps the first error, which ends run.
func (c *capture) noteError(err error) {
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
