package openai

import (
	"time"

	"earshot/internal/bounded"
	"earshot/providers"
	"earshot/providers/internal/pace"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/session"
)

const (
	// trackLag is how far the audio may trail the events about it.
	trackLag = 300 * time.Millisecond
	// longestPause ends a reply, or the wait for a clear, if the server never says so.
	longestPause = 3 * time.Second
	// maxEarly is how many frames of speech may wait for their response.created, and earlyLife for how long.
	maxEarly  = 50
	earlyLife = time.Second
)

// rtcConn is a conn whose replies come over a track, in real time and with no ids.
// A reply stays open past its response.done, for as long as the server is playing it.
type rtcConn struct {
	*conn
	media *rtcLink

	// These are under the lock.
	playing playout
	early   [][]int16
	earlyAt time.Time
	// staleUntil is when the track will be free of a reply that was cut off.
	staleUntil time.Time
}

// playout is what the server has done with the open reply.
type playout struct {
	reply     *reply
	begun     bool
	faded     bool // the last of it on the track was silence, so no sound is merely late
	generated bool // its response.done has come
	drained   bool
	cleared   bool
}

func startRTC(link *rtcLink, base *conn) *rtcConn {
	c := &rtcConn{conn: base, media: link}
	link.conn = base
	link.peer.Listen(c.onSpeech)
	go session.Receive(c.Session, c.read, c.handle)
	go c.Pace(link.pacer, pace.Sink{Frame: link.peer.SendFrame})
	return c
}

func (c *rtcConn) BeginHold(id string) error {
	err := c.conn.BeginHold(id)
	if err == nil {
		c.media.pacer.Mark(c.media.emptyInput)
	}
	return err
}

func (c *rtcConn) Interrupt(heard providers.Heard) error {
	if err := c.conn.Interrupt(heard); err != nil {
		return err
	}
	return c.Step(func() error {
		c.follow()
		return nil
	})
}

func (c *rtcConn) handle(event *serverEvent) error {
	defer c.follow()
	p := c.current()
	ours := p.reply != nil && event.ResponseID == p.reply.id
	switch event.Type {
	case "input_audio_buffer.cleared":
		c.media.inputEmptied()
	case "output_audio_buffer.started":
		if ours && !p.reply.cut {
			p.begun, p.drained, c.staleUntil = true, false, time.Time{}
		}
	case "output_audio_buffer.stopped":
		if ours {
			p.drained = true
			c.awaitEnd()
		}
	case "output_audio_buffer.cleared":
		c.onCleared(ours)
	case "response.output_audio.delta": // the track has it too
	case "response.done":
		return c.onGenerated(event)
	default:
		return c.conn.handle(event)
	}
	return nil
}

// current returns the playout of the open reply, whose reply is nil if there is none.
func (c *rtcConn) current() *playout {
	if c.playing.reply != c.reply {
		c.playing = playout{reply: c.reply}
	}
	return &c.playing
}

// follow brings the track in line with the open reply, which may have just begun or been cut.
func (c *rtcConn) follow() {
	switch p := c.current(); {
	case p.reply == nil:
	case p.reply.cut:
		if !p.cleared {
			p.cleared, c.early, c.staleUntil = true, nil, time.Now().Add(longestPause)
			c.send(clientEvent{Type: "output_audio_buffer.clear"})
		}
		if p.generated {
			c.closeReply()
		}
	default:
		if time.Since(c.earlyAt) < earlyLife {
			for _, pcm := range c.early {
				c.play(pcm)
			}
		}
		c.early = nil
	}
}

func (c *rtcConn) onCleared(ours bool) {
	p := c.current()
	if ours || !p.begun {
		c.early, c.staleUntil = nil, time.Now().Add(trackLag)
	}
	if ours && !p.reply.cut {
		p.cleared = true
		c.Emit(providers.Interrupted{})
		c.cutReply()
	}
}

// onGenerated reports a reply's tool calls at once, although its speech may go on for a long while.
func (c *rtcConn) onGenerated(event *serverEvent) error {
	response, p := event.Response, c.current()
	r := p.reply
	if r == nil || r.id != response.ID || r.cut || !p.begun && !r.itemHasText() || response.Status != "completed" && response.Status != "incomplete" {
		return c.onResponseDone(event)
	}
	if err := r.collect(response.Output...); err != nil || p.generated {
		return err
	}
	c.bill(event.used())
	if response.Status == "completed" {
		c.reportCalls(r)
	}
	p.generated, c.retried, c.rateWaits = true, false, 0
	c.awaitEnd()
	return nil
}

// awaitEnd closes a generated reply once its track has gone quiet.
func (c *rtcConn) awaitEnd() {
	p := c.current()
	r, quiet := p.reply, longestPause
	if r == nil || !p.generated || r.cut {
		return
	}
	if p.drained && p.faded {
		quiet = trackLag
	}
	r.deadline.Set(c.conn, quiet, c.closeReply)
}

func (c *rtcConn) onSpeech(pcm []int16) {
	_ = c.Step(func() error {
		switch now := time.Now(); {
		case now.Before(c.staleUntil):
		case c.reply == nil:
			if now.Sub(c.earlyAt) > earlyLife {
				c.early = nil
			}
			c.early, c.earlyAt = bounded.Append(c.early, pcm, maxEarly), now
		case !c.reply.cut:
			c.play(pcm)
		}
		return nil
	})
}

func (c *rtcConn) play(pcm []int16) {
	p := c.current()
	p.begun, p.faded = true, !rtc.Audible(pcm)
	c.emitSpeech(c.reply, c.reply.id, pcm)
	c.awaitEnd()
}
