package call

import (
	"slices"
	"time"

	"earshot/internal/mic"
	"earshot/providers"
)

// echoTail is how long our own sound may go on reaching the microphone after playback ends.
const echoTail = 600 * time.Millisecond

func (c *capture) takeHandsFree(frame *mic.Frame) {
	// The canceller needs whole frames. Silence in front makes up for what is missing, or else each would wait for the next.
	if !c.streaming {
		c.streaming, c.pcm = true, append(c.pcm, make([]int16, c.resampler.Delay())...)
	}
	if prelude := c.prelude; prelude != nil {
		c.prelude = nil
		heard := prelude()
		missing := (mic.FrameSamples - len(heard)%mic.FrameSamples) % mic.FrameSamples
		for pcm := range slices.Chunk(append(make([]int16, missing), heard...), mic.FrameSamples) {
			c.stream(pcm, frame.At)
		}
	}
	c.stream(frame.Samples[:], frame.At)
}

func (c *capture) stream(pcm []int16, at time.Time) {
	c.pcm = c.resampler.Process(c.pcm, pcm)
	size := c.rate * mic.FrameSamples / mic.Rate
	for len(c.pcm) >= size {
		c.pass(c.pcm[:size], at)
		c.pcm = c.pcm[:copy(c.pcm, c.pcm[size:])]
	}
}

func (c *capture) pass(pcm []int16, at time.Time) {
	var now reading
	if s := c.speaker.Load(); s != nil {
		if s.player.Playing() {
			c.audibleTill = time.Now().Add(echoTail)
		}
		if s.canceller != nil {
			s.canceller.Process(pcm)
		}
		now.halfDuplex = s.canceller == nil || !s.canceller.Working()
	}
	now.overlapped = at.Before(c.audibleTill)
	if now.halfDuplex && now.overlapped {
		clear(pcm)
	}
	now.voiced = c.voice.Push(pcm)
	c.noteError(c.queue.audio(pcm))
	c.measure(pcm, now)
}

// pauseStream sends what is left of the audio and tells the provider that no more is coming for now.
func (c *capture) pauseStream() {
	if s := c.speaker.Load(); s != nil {
		// This remnant has not been through the canceller.
		c.resampler.Flush(c.pcm)
		if s.canceller != nil {
			s.canceller.Reset()
		}
	} else {
		c.noteError(c.queue.audio(c.resampler.Flush(c.pcm)))
	}
	c.pcm, c.streaming = c.pcm[:0], false
	c.voice.Reset()
	c.unreported = 0
	c.measure(nil, reading{halfDuplex: c.last.halfDuplex})
	c.send(func(conn providers.Conn) error { return conn.SetMuted(true) })
}
