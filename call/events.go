package call

import (
	"slices"
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	// transcriptWait is a backstop. Each adapter gives up sooner, by a deadline that knows its pacing and its server.
	transcriptWait = time.Minute
	// dictationWait is longer, because nothing else fills the draft, and recognition is slow on a busy machine.
	dictationWait = 2 * time.Minute
	pendingLimit  = 256
)

func (c *Call) connected() {
	c.state = advance(c.state, protocol.CallConnected)
	c.output.connectedAt = time.Now()
	c.noteActivity()
	c.deliverTurns()
}

func (c *Call) handle(event providers.Event) {
	if c.over() {
		return
	}
	switch e := event.(type) {
	case providers.SpeechStarted:
		if c.request.Mode == protocol.ModeHold {
			return
		}
		if !e.Late {
			c.noteBargeIn()
			c.Interrupt()
		}
		c.turns.started(e.Utterance, time.Now())
	case providers.SpeechStopped:
		if c.request.Mode == protocol.ModeHandsFree {
			c.turns.stopped(e.Utterance, time.Now())
		}
	case providers.Transcript:
		c.turns.transcribed(e, time.Now())
	case providers.Usage:
		c.usage = e.Total
	case providers.Warning:
		c.request.Listener.Notice(e.Notice)
	default:
		c.handleOutput(event)
		return
	}
	if len(c.turns.pending) > pendingLimit {
		c.Drop(notices.CallOverloaded.Notice())
	}
	c.deliverTurns()
}

func (c *Call) noteBargeIn() {
	if c.request.Mode == protocol.ModeHandsFree && (c.output.speaking || c.input.overlapped) {
		c.turns.voice.bargedIn(time.Now())
	}
}

func (c *Call) deliverTurns() {
	for {
		turn, again := c.turns.next(time.Now(), c.transcriptOverdue)
		if turn != nil {
			c.deliver(*turn)
			continue
		}
		if again.IsZero() {
			c.input.turnTimer.Stop()
		} else {
			c.input.turnTimer.Set(c.loop, time.Until(again), c.deliverTurns)
		}
		break
	}
	if c.drained && !c.SpeechPending() {
		c.hangUp()
	}
}

func (c *Call) deliver(turn Turn) {
	turn.Late = c.Ending()
	if said := strings.TrimSpace(strings.Join(turn.Segments, " ")); said != "" {
		c.log.add("User", said)
		c.wakeUnconfirmed = false
		c.noteActivity()
	}
	c.request.Listener.Turn(turn)
}

// transcriptOverdue says when to stop waiting for a turn's text. Time used dialling does not count.
func (c *Call) transcriptOverdue(ended time.Time) time.Time {
	if c.output.connectedAt.IsZero() {
		return time.Time{}
	}
	from := slices.MaxFunc([]time.Time{ended, c.output.connectedAt}, time.Time.Compare)
	if c.traits.LocalRecogniser {
		return from.Add(dictationWait)
	}
	return from.Add(transcriptWait)
}

// Interim returns the texts of the speech that has not yet been delivered as a turn.
func (c *Call) Interim() []string { return c.turns.interim() }
