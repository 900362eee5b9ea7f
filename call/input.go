package call

import (
	"strconv"
	"time"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	holdLimit = 5 * time.Minute
	// shortestHold tells a tap from a word.
	shortestHold = 150 * time.Millisecond
)

// input is the loop's side of what the user does: keys, mute and typed turns.
type input struct {
	hold       string // the id of the hold under way
	heldSince  time.Time
	latched    bool
	preroll    *preroll // the latest hold's, if it had one
	serial     int
	muted      bool
	flowing    bool
	halfDuplex bool
	warned     bool // of half duplex, which may come and go
	overlapped bool // our own sound may be reaching the microphone
	level      float64

	holdTimer, turnTimer loop.Timer
}

func (in *input) nextID(kind string) string {
	in.serial++
	return kind + "-" + strconv.Itoa(in.serial)
}

// Held reports whether the talk key is down.
func (c *Call) Held() bool { return c.input.hold != "" }

// Latch marks the hold under way as one that goes on with the key up.
func (c *Call) Latch() { c.input.latched = true }

// Latched reports whether a latched hold is under way.
func (c *Call) Latched() bool { return c.Held() && c.input.latched }

// SpeechPending reports whether any of the user's speech has yet to be delivered as a turn.
func (c *Call) SpeechPending() bool { return len(c.turns.pending) > 0 }

// Unjudged reports whether the user has begun to say something to a session that has not been delivered as a turn.
// It knows of a voice sooner than the provider does. Over our own playback, the provider decides.
func (c *Call) Unjudged(session string) bool { return c.turns.unjudged(session, time.Now()) }

// Follow stamps the speech that begins from now on with another session.
func (c *Call) Follow(session string) { c.turns.voice.session = session }

// BetweenPresses reports whether this is dictation that only waits for the talk key, and loses nothing by ending.
func (c *Call) BetweenPresses() bool {
	return !c.traits.HasModel && c.request.Mode == protocol.ModeHold && !c.SpeechPending()
}

// Press is the talk key going down. It interrupts in any call, and opens a hold in protocol.ModeHold.
// That begins with the manager's preroll, if there is one.
func (c *Call) Press() {
	if c.Ending() || c.Held() {
		return
	}
	c.Interrupt()
	if c.request.Mode != protocol.ModeHold {
		return
	}
	if c.input.muted {
		c.request.Listener.Notice(notices.CallMuted.Notice())
	}
	c.input.hold, c.input.heldSince, c.input.flowing = c.input.nextID("hold"), time.Now(), false
	c.input.latched = false
	early := c.manager.preroll
	if early != nil {
		c.manager.preroll = nil
		c.input.preroll, c.input.heldSince, c.input.flowing = early, early.since, early.flowing
	}
	c.turns.open(c.input.hold, c.input.heldSince)
	c.commandCapture(command{kind: commandPress, hold: c.input.hold, at: c.input.heldSince, preroll: early})
	c.input.holdTimer.Set(c.loop, holdLimit, func() {
		c.Release()
		c.request.Listener.Notice(notices.HoldLimit.Notice())
	})
}

// Release is the talk key coming up.
func (c *Call) Release() {
	if !c.Held() {
		return
	}
	if c.input.serial == 1 && time.Since(c.input.heldSince) < shortestHold {
		c.turns.pending = nil // a stray tap leaves no turn and no call behind
		c.Drop(notices.None)
		return
	}
	c.releaseHold()
	c.noteActivity()
	c.resumeOutput()
	c.deliverTurns()
}

// Discard ends the hold under way and drops its words. The call ends with it, because a voice model cannot unhear them.
// Earlier holds still get their text.
func (c *Call) Discard() {
	c.turns.forget(c.input.hold)
	if c.SpeechPending() {
		c.Finish(notices.None)
	} else {
		c.Drop(notices.None)
	}
}

func (c *Call) releaseHold() {
	if !c.Held() {
		return
	}
	now := time.Now()
	c.turns.stopped(c.input.hold, now)
	c.input.hold = ""
	c.input.holdTimer.Stop()
	c.commandCapture(command{kind: commandRelease, at: now})
}

// SetMuted gates the input and nothing else.
func (c *Call) SetMuted(muted bool) {
	if c.input.muted == muted {
		return
	}
	c.input.muted, c.input.flowing = muted, false
	if muted {
		c.commandCapture(command{kind: commandMute})
	} else {
		c.commandCapture(command{kind: commandUnmute})
	}
}

// Type adds a typed turn behind the speech already captured, and returns its Turn.ID.
// A model that takes no typed turns is not told of it.
func (c *Call) Type(text string) string {
	c.Interrupt()
	id, now := c.input.nextID("typed"), time.Now()
	c.turns.open(id, now)
	c.turns.stopped(id, now)
	c.turns.transcribed(providers.Transcript{Utterance: id, Text: text}, now)
	c.send(func(conn providers.Conn) error {
		// Posted first, so that the turn is judged before anything that the model makes of it.
		c.loop.Post(func() { c.handle(providers.Transcript{Utterance: id, Text: text, Final: true}) })
		if !c.traits.TypedTurns {
			return nil
		}
		return conn.SendText(text)
	})
	return id
}

func (c *Call) commandCapture(cmd command) {
	select {
	case c.capture.commands <- cmd:
	default:
		c.Drop(notices.CallOverloaded.Notice())
	}
}

// send queues a message for the provider.
func (c *Call) send(send func(providers.Conn) error) {
	if err := c.queue.message(send); err != nil {
		c.Drop(notices.Of(err))
	}
}

func (c *Call) warnOfHalfDuplex(why notices.Notice) {
	if !c.input.warned {
		c.input.warned = true
		c.request.Listener.Notice(why)
	}
}

func (c *Call) measured(r reading) {
	if c.over() {
		return
	}
	if r.halfDuplex {
		c.warnOfHalfDuplex(notices.HalfDuplex.Notice())
	}
	c.input.flowing, c.input.level, c.input.halfDuplex, c.input.overlapped = true, r.level, r.halfDuplex, r.overlapped
	wasVoiced := c.turns.voice.sounding()
	c.turns.voice.observe(r.voiced, r.overlapped, time.Now())
	if wasVoiced && !r.voiced {
		c.deliverTurns()
	}
}
