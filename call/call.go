package call

import (
	"context"
	"time"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	// dialLimit bounds a whole start; each step of a handshake has its own, shorter deadline.
	dialLimit = 40 * time.Second
	// drainLimit bounds the wait for the last words of a call that is closing.
	drainLimit = 60 * time.Second
	// drainGrace lets the provider notice speech in the last audio that it was sent.
	drainGrace = 400 * time.Millisecond
	// wakeIdle is how long a call begun by the wake word waits for speech.
	wakeIdle = 6 * time.Second
)

// Call is one call. Its fields belong to the loop; its goroutines are in media.go.
type Call struct {
	loop    *loop.Loop
	manager *Manager
	request Request
	traits  providers.Traits
	started time.Time
	// previous is the call that was still closing when this one began.
	previous *Call

	state  protocol.CallState
	cause  notices.Notice
	hangUp context.CancelFunc
	// drained is true once a closing call has sent all its audio.
	drained bool
	// mediaOver is true once the connection and the devices are closed.
	mediaOver bool
	// fallbackContext outlasts the connection, whose failure is one reason for the fallback.
	fallbackContext context.Context
	stopFallback    context.CancelFunc
	// wakeUnconfirmed is true from a wake until the first words, because the wake may have been a false one.
	wakeUnconfirmed bool
	micReleased     chan struct{}
	closed          chan struct{}

	capture *capture
	queue   *sendQueue
	input   input
	turns   turns
	output  output
	tools   toolLoop
	usage   protocol.Usage
	log     transcriptRing

	idleTimer, limitTimer, graceTimer loop.Timer
}

func begin(m *Manager, request Request, previous *Call) *Call {
	if previous != nil && previous.over() {
		previous = nil
	}
	ctx, hangUp := context.WithCancel(context.Background())
	c := &Call{
		loop: m.loop, manager: m, request: request, traits: request.Line.Provider.Traits(), started: time.Now(), previous: previous,
		state: protocol.CallPreparing, hangUp: hangUp, micReleased: make(chan struct{}), closed: make(chan struct{}),
	}
	c.queue = newSendQueue(c.traits.InputRate)
	c.capture = newCapture(request.Mode, c.traits.InputRate, c.queue, func(r reading) {
		c.loop.Post(func() { c.measured(r) })
	})
	c.capture.prelude, c.wakeUnconfirmed = request.Prelude, request.Prelude != nil
	c.input.warned = c.traits.OutputRate == 0 // dictation seldom speaks, and the snapshot says enough
	c.capture.audibleTill = m.audibleTill
	c.fallbackContext, c.stopFallback = context.WithCancel(context.Background())
	if request.Line.Fallback != nil && !c.traits.LocalRecogniser {
		c.capture.keep = func(hold string, pcm []int16) { c.loop.Post(func() { c.keepHold(hold, pcm) }) }
		c.turns.detain = c.recognising
	}
	c.Follow(request.Session)
	c.noteActivity()
	c.limitTimer.Set(c.loop, request.Line.Limit, c.limitReached)
	go c.runMedia(ctx, m, previous)
	return c
}

// Binding names the binding that the call runs on.
func (c *Call) Binding() string { return c.request.Line.Binding }

// Mode is the mode that the call began in.
func (c *Call) Mode() protocol.CallMode { return c.request.Mode }

func (c *Call) handsFree() bool { return c.request.Mode == protocol.ModeHandsFree }

// Traits are those of the call's provider.
func (c *Call) Traits() providers.Traits { return c.traits }

// Ending reports whether the call is closing or over.
func (c *Call) Ending() bool { return c.state == protocol.CallClosing || c.over() }

func (c *Call) over() bool { return c.state == protocol.CallEnded || c.state == protocol.CallFailed }

// End hangs up. A provider on this computer still gets the last words; nothing more leaves for a remote one.
func (c *Call) End(cause notices.Notice) {
	if c.traits.Remote {
		c.Drop(cause)
	} else {
		c.Finish(cause)
	}
}

// Finish stops the media, and hangs up once the speech already captured has been delivered as late turns.
func (c *Call) Finish(cause notices.Notice) {
	if c.Ending() {
		return
	}
	c.stop(cause)
	c.limitTimer.Set(c.loop, drainLimit, c.hangUp)
}

// Drop hangs up at once. Speech without its final text is delivered as far as it is known.
func (c *Call) Drop(cause notices.Notice) {
	c.hangUp()
	if !c.Ending() {
		c.stop(cause)
	}
}

func (c *Call) stop(cause notices.Notice) {
	c.state, c.cause = advance(c.state, protocol.CallClosing), cause
	c.idleTimer.Stop()
	c.limitTimer.Stop()
	if c.handsFree() {
		c.manager.Hush()
	}
	c.output.stop()
	c.releaseHold()
	c.commandCapture(command{kind: commandStop})
	c.request.Listener.Ending(cause)
}

// fail ends the call for a broken connection. A call that is already closing reports it only if it has
// no other cause and words are lost by it.
func (c *Call) fail(cause notices.Notice) {
	if c.Ending() && !c.cause.Exists() && c.SpeechPending() {
		c.cause = cause
		c.request.Listener.Notice(cause)
	}
	c.Drop(cause)
}

func (c *Call) audioSent() {
	finish := func() {
		c.drained = true
		c.deliverTurns()
	}
	if c.request.Mode == protocol.ModeHandsFree {
		c.graceTimer.Set(c.loop, drainGrace, finish)
	} else {
		finish()
	}
}

func (c *Call) mediaEnded() {
	c.Drop(notices.None)
	c.mediaOver = true
	c.close()
}

func (c *Call) close() {
	if c.over() || c.awaitsFallback() {
		return
	}
	c.stopFallback()
	for _, turn := range c.turns.abandon(time.Now()) {
		c.deliver(turn)
	}
	for _, timer := range []*loop.Timer{&c.limitTimer, &c.graceTimer, &c.input.turnTimer} {
		timer.Stop()
	}
	final := protocol.CallEnded
	if c.cause.Exists() {
		final = protocol.CallFailed
	}
	c.state = advance(c.state, final)
	c.previous, c.log, c.output = nil, transcriptRing{}, output{}
	c.capture.forgetDevices()
	c.input.preroll.stop()
	c.input.preroll = nil
	c.request.Listener.Closed()
	close(c.closed)
}

func (c *Call) noteActivity() {
	if c.Ending() {
		return
	}
	c.output.quietSince = time.Now()
	idle := c.request.Line.Idle
	if c.wakeUnconfirmed {
		idle = min(idle, wakeIdle)
	}
	c.idleTimer.Set(c.loop, idle, c.idleElapsed)
}

func (c *Call) idleElapsed() {
	busy := c.SpeechPending() || c.output.speaking
	if c.wakeUnconfirmed {
		// A provider reports speech late, and not at all before it has connected.
		unreported := c.turns.voice.userSpeaking() || (c.state != protocol.CallConnected && len(c.turns.voice.runs) > 0)
		busy = busy || (unreported && time.Since(c.started) < c.request.Line.Idle)
	} else {
		busy = busy || c.request.Listener.Engaged()
	}
	if busy {
		c.noteActivity()
	} else {
		c.End(notices.CallIdleEnded.Notice())
	}
}

func (c *Call) limitReached() {
	// If it costs nothing, a sentence under way is allowed to finish.
	if !c.traits.Metered && c.input.hold != "" {
		c.limitTimer.Set(c.loop, time.Second, c.limitReached)
		return
	}
	c.End(notices.CallLimit.Notice())
}

func (c *Call) view() protocol.Call {
	open := !c.Ending() && !c.input.muted && (c.input.hold != "" || c.request.Mode == protocol.ModeHandsFree)
	v := protocol.Call{
		State: c.state, Binding: c.Binding(), Muted: c.input.muted, Mode: c.request.Mode,
		VoiceOnly:    c.traits.HasModel && c.request.Actions == nil,
		Listening:    open && c.input.flowing,
		Latched:      c.Latched(),
		Transcribing: c.turns.transcribing(),
		Speaking:     c.output.speaking,
		HalfDuplex:   c.input.halfDuplex,
		Metered:      c.traits.Metered,
		Route:        c.traits.Route(),
		Started:      c.started, Usage: c.usage,
	}
	if v.Listening {
		v.Level = c.input.level
	}
	return v
}
