package mic

import (
	"io"
	"sync/atomic"
	"time"
)

const (
	// Rate is the rate of every frame, in hertz.
	Rate = 48000
	// FrameSamples makes a frame 20 ms long.
	FrameSamples = 960
)

// Frame is a piece of captured sound.
type Frame struct {
	Epoch   uint64
	Serial  uint64    // rises with each frame, so that one that came through two leases can be told
	At      time.Time // when its last sample arrived, or would have had it come alone
	Samples [FrameSamples]int16
}

// capture is one opening of the device. It cuts what arrives into frames for the lease that has the microphone.
type capture struct {
	deviceName string
	lease      atomic.Pointer[Lease]
	key        atomic.Pointer[Lease]
	serials    *atomic.Uint64
	overrun    chan *Lease   // from the audio callback, which cannot end a lease itself
	retired    chan struct{} // the device is to close
	overdue    chan struct{} // it has not closed in time
	closed     chan struct{}

	// Under the Microphone's lock.
	device   io.Closer // nil until it runs
	deadline *time.Timer

	// The audio callback's.
	frame  Frame
	filled int
}

func newCapture(deviceName string, serials *atomic.Uint64) *capture {
	return &capture{
		deviceName: deviceName, serials: serials, overrun: make(chan *Lease, 1),
		retired: make(chan struct{}), overdue: make(chan struct{}), closed: make(chan struct{}),
	}
}

// receive is the audio callback.
func (c *capture) receive(pcm []int16) {
	for len(pcm) > 0 {
		lease := c.lease.Load()
		if lease == nil {
			return
		}
		c.frame.Epoch = lease.epoch.Load()
		if c.frame.Epoch == mutedEpoch {
			c.filled = 0
			return
		}
		count := copy(c.frame.Samples[c.filled:], pcm)
		pcm, c.filled = pcm[count:], c.filled+count
		if c.filled < FrameSamples {
			return
		}
		c.frame.At, c.filled = time.Now().Add(-time.Duration(len(pcm))*time.Second/Rate), 0
		c.frame.Serial = c.serials.Add(1)
		if key := c.key.Load(); key != nil && key != lease {
			c.deliver(key)
		}
		c.deliver(lease)
	}
}

func (c *capture) deliver(lease *Lease) {
	if !lease.offer(&c.frame) {
		select {
		case c.overrun <- lease:
		default:
		}
	}
}
