package gemini

import (
	"context"
	"slices"
	"sync"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/announce"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

// maxChunk keeps a backlog in messages of half a second.
const maxChunk = inputRate / 2

type conn struct {
	dialer
	model     model
	mode      protocol.CallMode
	deadlines transport.Deadlines
	stream    *transport.Stream
	lifetime  context.Context
	hangUp    context.CancelFunc
	gone      chan struct{} // closed when run has returned

	mu      sync.Mutex
	socket  *transport.Socket // nil between connections
	tracker *utterance.Tracker
	holding bool // an activity is open
	muted   bool
	started string // the newest hands-free utterance
	encoder transport.AudioEncoder

	turn     *turn      // the model's, if it is under way
	asked    *request   // for a turn that has not begun
	watchdog loop.Timer // gives up on turn and asked
	replies  int
	bargedIn string   // the last reply that the server cut off
	pending  []string // ids of the calls that the server wants answered
	called   []string // ids of the latest calls, answered or not
	usage    protocol.Usage

	notes         notes
	announcements announce.Queue
	resumption    resumption
	journal       journal
}

func newConn(ctx context.Context, d dialer, m model, mode protocol.CallMode) *conn {
	c := &conn{dialer: d, model: m, mode: mode, deadlines: transport.DeadlinesOf(ctx), stream: transport.NewStream(), gone: make(chan struct{})}
	c.lifetime, c.hangUp = context.WithCancel(context.WithoutCancel(ctx))
	c.encoder = transport.AudioEncoder{Before: `{"realtimeInput":{"audio":{"mimeType":"audio/pcm;rate=16000","data":"`, After: `"}}}`}
	c.tracker = utterance.New(utterance.Config{
		Lock: &c.mu, Mode: mode, Rate: inputRate, Overdue: c.deadlines.Transcript,
		Input:   utterance.Input{Begin: c.beginActivity, Audio: c.sendAudio, End: c.endActivity},
		Emit:    c.emitSpeech,
		Settled: c.useIdleTime,
		Fail:    c.stream.Fail,
	})
	return c
}

func (c *conn) Events() <-chan providers.Event { return c.stream.Events() }

// do runs one of the Conn's methods.
func (c *conn) do(method func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.stream.Err(); err != nil {
		return err
	}
	err := method()
	c.useIdleTime()
	return err
}

// Post runs a timer's task as a step.
func (c *conn) Post(task func()) {
	_ = c.do(func() error {
		task()
		return nil
	})
}

func (c *conn) BeginHold(id string) error {
	return c.do(func() error { return c.tracker.BeginHold(id) })
}
func (c *conn) EndHold() error { return c.do(c.tracker.EndHold) }

func (c *conn) SendAudio(pcm []int16) error {
	return c.do(func() error {
		if c.muted {
			return nil
		}
		return c.tracker.Audio(pcm)
	})
}

func (c *conn) SetMuted(muted bool) error {
	return c.do(func() error {
		if c.mode == protocol.ModeHold || muted == c.muted {
			return nil
		}
		c.muted = muted
		if muted {
			c.input(realtimeInput{StreamEnd: true})
		}
		return nil
	})
}

func (c *conn) SendText(text string) error {
	return c.do(func() error {
		c.prompt(text, request{})
		return nil
	})
}

func (c *conn) Inform(text string) error {
	return c.do(func() error {
		c.notes.add(note{text: text})
		return nil
	})
}

func (c *conn) Announce(text string) error {
	return c.do(func() error {
		c.announcements.Add(text)
		return nil
	})
}

// Interrupt has nothing to tell the server, which can neither cancel nor truncate.
func (c *conn) Interrupt(heard providers.Heard) error {
	return c.do(func() error {
		if heard.Item != "" && heard.Item == c.bargedIn {
			return nil // what is under way now answers the barge-in
		}
		c.announcements.Clear()
		if c.asked != nil {
			c.asked.cut = true
		}
		if c.turn != nil {
			c.turn.cut = true
			c.endReply()
		}
		return nil
	})
}

func (c *conn) SendResults(results []providers.ToolResult) error {
	return c.do(func() error {
		c.sendResults(results)
		return nil
	})
}

func (c *conn) Close() error {
	c.stream.Close()
	c.hangUp()
	<-c.gone
	return nil
}

func (c *conn) beginActivity() error {
	// The activity cuts a reply off anyway, so context need wait no longer.
	text := c.sendNotes()
	c.holding = true
	c.input(realtimeInput{ActivityStart: &struct{}{}})
	if text != "" {
		c.input(realtimeInput{Text: text})
	}
	return nil
}

func (c *conn) sendAudio(pcm []int16) error {
	if len(c.journal.audio())+len(pcm) > maxJournal {
		return notices.LiveNetwork.Errorf("too much speech is waiting to be sent")
	}
	c.journal.addAudio(pcm)
	c.transmitAudio(pcm)
	if c.mode != protocol.ModeHold && c.socket != nil {
		c.journal.keepAudio(handsFreeJournal)
	}
	return nil
}

func (c *conn) endActivity() error {
	c.holding = false
	c.input(realtimeInput{ActivityEnd: &struct{}{}})
	c.askForInput(request{})
	return nil
}

func (c *conn) input(in realtimeInput) { c.send(clientMessage{RealtimeInput: &in}) }

// send transmits the user's input, and keeps it in case the connection is lost before it has been heard.
func (c *conn) send(message clientMessage) {
	c.journal.add(message)
	c.transmit(message)
}

// transmit does nothing between connections. The socket's failure is the reader's to report, or to survive.
func (c *conn) transmit(message clientMessage) {
	if c.socket == nil {
		return
	}
	_ = c.socket.SendJSON(message)
	if in := message.RealtimeInput; in != nil && (in.ActivityEnd != nil || in.StreamEnd) {
		c.tracker.Ended()
	}
}

func (c *conn) transmitAudio(pcm []int16) {
	if c.socket == nil {
		return
	}
	for chunk := range slices.Chunk(pcm, maxChunk) {
		_ = c.socket.Send(c.encoder.Encode(chunk))
		c.tracker.Sent(chunk)
	}
}
