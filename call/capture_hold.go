package call

import (
	"time"

	"earshot/internal/mic"
	"earshot/providers"
)

const (
	// inputLatency is how long sound takes from the microphone to us. What arrives
	// within it after key-up was captured while the key was still down.
	inputLatency = 60 * time.Millisecond
	// longestStall is how late a frame may be and still be dated by its place in the stream.
	longestStall = 250 * time.Millisecond
)

// hold is one press of the talk key whose audio has not all arrived.
type hold struct {
	id    string
	from  time.Time
	until time.Time // zero while the key is down
	begun bool
	audio []int16 // only for capture.keep
}

// frameClock dates frames. On a busy machine they arrive late and in bursts,
// and their arrival times would put the last word of a hold after its key-up.
type frameClock struct{ lastEnd time.Time }

func (f *frameClock) end(arrived time.Time) time.Time {
	// The extra hundredth absorbs a device clock that runs slow.
	end := f.lastEnd.Add(frameLength + frameLength/100)
	switch {
	case f.lastEnd.IsZero() || end.After(arrived):
		end = arrived
	case arrived.Sub(end) > longestStall:
		end = arrived.Add(-longestStall)
	}
	f.lastEnd = end
	return end
}

func (c *capture) press(cmd command) {
	if n := len(c.holds); n > 0 && c.holds[n-1].until.After(cmd.at) {
		c.holds[n-1].until = cmd.at
	}
	c.holds = append(c.holds, hold{id: cmd.hold, from: cmd.at})
	c.unreported = 0
	if cmd.preroll != nil {
		c.early = cmd.preroll.take()
	}
}

// takeEarly passes on a preroll. It comes after the waiting commands, because the key may be up already.
func (c *capture) takeEarly() {
	if len(c.early) > 0 && !c.muted {
		c.clock = frameClock{}
		for i := range c.early {
			c.takeHeld(&c.early[i])
		}
		c.replayed = c.early[len(c.early)-1].Serial
	}
	c.early = nil
}

func (c *capture) release(cmd command) {
	if n := len(c.holds); n > 0 {
		c.holds[n-1].until = cmd.at.Add(inputLatency)
		// While muted no frame comes to end the hold.
		c.overdue.Reset(inputLatency + longestStall + frameLength)
	}
}

// takeHeld passes on the samples of a frame that fall within a hold, and drops the rest.
func (c *capture) takeHeld(frame *mic.Frame) {
	end := c.clock.end(frame.At)
	index := func(at time.Time) int {
		before := min(max(end.Sub(at), 0), frameLength)
		return mic.FrameSamples - int(before*mic.Rate/time.Second)
	}
	for len(c.holds) > 0 && end.After(c.holds[0].from) {
		h := c.holds[0]
		over := !h.until.IsZero() && !end.Before(h.until)
		first, last := index(h.from), mic.FrameSamples
		if c.holds[0].begun {
			first = 0
		}
		if over {
			last = index(h.until)
		}
		c.beginHold()
		c.pcm = c.resampler.Process(c.pcm[:0], frame.Samples[first:max(first, last)])
		c.sendHeld()
		c.measure(c.pcm, reading{})
		if !over {
			return
		}
		c.endHold()
	}
}

func (c *capture) sendHeld() {
	c.noteError(c.queue.audio(c.pcm))
	if c.keep != nil {
		c.holds[0].audio = append(c.holds[0].audio, c.pcm...)
	}
}

func (c *capture) handOver(h *hold) {
	if h.audio != nil {
		c.keep(h.id, h.audio)
		h.audio = nil
	}
}

func (c *capture) beginHold() {
	if h := &c.holds[0]; !h.begun {
		h.begun = true
		id := h.id
		c.send(func(conn providers.Conn) error { return conn.BeginHold(id) })
	}
}

func (c *capture) endHold() {
	c.beginHold()
	c.pcm = c.resampler.Flush(c.pcm[:0])
	c.sendHeld()
	c.handOver(&c.holds[0])
	c.send(providers.Conn.EndHold)
	c.holds = c.holds[1:]
}

func (c *capture) endReleasedHolds() {
	for len(c.holds) > 0 && !c.holds[0].until.IsZero() && time.Now().After(c.holds[0].until) {
		c.endHold()
	}
}
