package gemini

import (
	"context"
	"slices"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

// maxChunk keeps a backlog in messages of half a second.
const maxChunk = inputRate / 2

type conn struct {
	*session.Session
	dialer
	model    model
	lifetime context.Context
	stop     context.CancelFunc
	gone     chan struct{} // closed when run has returned

	socket  *transport.Socket // nil between connections
	tracker *utterance.Tracker
	holding bool   // an activity is open
	started string // the newest hands-free utterance
	encoder transport.AudioEncoder

	turn     *turn          // the model's, if it is under way
	asked    *request       // for a turn that has not begun
	watchdog loop.Timer     // gives up on turn and asked
	bargedIn string         // the last reply that the server cut off
	pending  []functionCall // those that the server wants answered
	called   session.Recent

	notes      notes
	resumption resumption
	journal    journal
}

func newConn(ctx context.Context, d dialer, m model, mode protocol.CallMode) *conn {
	c := &conn{dialer: d, model: m, gone: make(chan struct{})}
	c.Session = session.New(c, mode, transport.DeadlinesOf(ctx))
	c.lifetime, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.encoder = transport.AudioEncoder{Before: `{"realtimeInput":{"audio":{"mimeType":"audio/pcm;rate=16000","data":"`, After: `"}}}`}
	c.tracker = c.Track(utterance.Config{
		Rate: inputRate, Emit: c.emitSpeech, Input: utterance.Input{Begin: c.beginActivity, Audio: c.sendAudio, End: c.endActivity},
	})
	return c
}

func (c *conn) OnMute() error {
	c.input(realtimeInput{StreamEnd: true})
	return nil
}

func (c *conn) OnText(text string) error {
	c.prompt(text, request{})
	return nil
}

func (c *conn) OnContext(text string) error {
	c.notes.add(note{text: text})
	return nil
}

// OnInterrupt has nothing to tell the server, which can neither cancel nor truncate.
func (c *conn) OnInterrupt(heard providers.Heard) error {
	if heard.Item != "" && heard.Item == c.bargedIn {
		return nil // what is under way now answers the barge-in
	}
	c.Announcements.Clear()
	if c.asked != nil {
		c.asked.cut = true
	}
	if c.turn != nil {
		c.turn.cut = true
		c.endReply()
	}
	return nil
}

func (c *conn) HangUp() {
	c.stop()
	<-c.gone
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
	if c.Mode != protocol.ModeHold && c.socket != nil {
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
