package codex

import (
	"cmp"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/pace"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

// conn is one call. The user's side is in confirmation.go, the model's in replies.go, and what we tell it in context.go.
type conn struct {
	*session.Session
	peer    *rtc.Peer
	pacer   *pace.Pacer
	tracker *utterance.Tracker
	confirmation
	replyState
	outbox
}

func start(peer *rtc.Peer, mode protocol.CallMode, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := newConn(mode, deadlines)
	c.peer = peer
	peer.Listen(c.onSpeech)
	go session.Receive(c.Session, func() (serverEvent, error) { return read(peer, log) }, c.handle)
	go c.Pace(c.pacer, pace.Sink{Frame: c.sendFrame})
	return c
}

func newConn(mode protocol.CallMode, deadlines transport.Deadlines) *conn {
	c := &conn{pacer: pace.New(rtc.Rate)}
	c.Session = session.New(c, mode, deadlines)
	c.tracker = c.Track(utterance.Config{
		Rate: rtc.Rate, Finishes: true, Emit: c.emitHeard,
		Input: utterance.Input{Begin: func() error { return nil }, Audio: c.pacer.Write, End: c.endTurn},
	})
	return c
}

func (c *conn) handle(event serverEvent) error {
	switch byUser := event.Turn.Role == "user"; {
	case event.Type == userWords:
		c.onUserWords(cmp.Or(event.Item.Text, event.Text))
	case event.Type == turnDone && byUser:
		c.onUserTurn(event.Turn.ID, event.Turn.Transcript)
	case event.Type == delegated && event.Item.Target == "client" && event.Item.ID != "":
		c.onDelegation(event.Item.ID, event.task())
	case event.Type == modelWords:
		c.onModelWords(cmp.Or(event.Item.Text, event.Text))
	case event.Type == turnCreated && event.Turn.Role == "assistant":
		c.onModelTurnCreated(event.Turn.ID)
	case event.Type == turnDone && event.Turn.Role == "assistant":
		c.onModelTurnDone(event.Turn.ID)
	case event.Type == speechCleared:
		c.onCleared()
	case event.Type == usageUpdated && event.Usage.AudioMS > 0:
		c.Emit(providers.Usage{Total: protocol.Usage{AudioSeconds: event.Usage.AudioMS / 1000}})
	}
	return nil
}

// OnMute leaves the track running on silence, which is how the model learns that the turn is over.
// It sends no input_audio.pause, because the first words after a mute could overtake the resume.
func (c *conn) OnMute() error { return c.endTurn() }

func (c *conn) endTurn() error {
	c.pacer.Mark(func() error {
		c.Post(c.tracker.Ended)
		return nil
	})
	return nil
}

func (c *conn) sendFrame(pcm []int16) error {
	c.Post(func() { c.tracker.Sent(pcm) })
	return c.peer.SendFrame(pcm)
}

func (*conn) OnText(string) error { return notices.TypedTurns.Err() }

func (c *conn) HangUp() {
	_ = c.peer.SendJSON(clientEvent{Type: "session.close"}) // closing the connection ends it too
	c.peer.Close()
}
