package codex

import (
	"cmp"
	"sync"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/pace"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

// conn is one call. The user's side is in confirmation.go, the model's in replies.go, and what we tell it in context.go.
type conn struct {
	peer   *rtc.Peer
	stream *transport.Stream
	pacer  *pace.Pacer
	log    *transport.Log
	mode   protocol.CallMode

	closeSent sync.Once

	mu      sync.Mutex
	tracker *utterance.Tracker
	muted   bool
	confirmation
	replyState
	outbox
}

func start(peer *rtc.Peer, mode protocol.CallMode, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := newConn(mode, deadlines, log)
	c.peer = peer
	peer.Listen(c.onSpeech)
	go c.receive()
	go func() {
		if err := c.pacer.Run(c.stream.Done(), pace.Sink{Frame: c.sendFrame}); err != nil {
			_ = c.step(func() error { return err })
		}
	}()
	return c
}

func newConn(mode protocol.CallMode, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := &conn{stream: transport.NewStream(), pacer: pace.New(rtc.Rate), log: log, mode: mode}
	c.tracker = utterance.New(utterance.Config{
		Lock: &c.mu, Mode: mode, Rate: rtc.Rate, Finishes: true, Overdue: deadlines.Transcript,
		Input:   utterance.Input{Begin: func() error { return nil }, Audio: c.pacer.Write, End: c.endTurn},
		Emit:    c.emitHeard,
		Settled: c.useIdleTime,
		Fail:    c.stream.Fail,
	})
	return c
}

// step changes the state, unless the call is over. An error ends the call, after the words heard so far are reported.
func (c *conn) step(change func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.stream.Err(); err != nil {
		return err
	}
	if err := change(); err != nil {
		c.fail(err)
	} else {
		c.useIdleTime()
	}
	return c.stream.Err()
}

// Post is step for a change that cannot fail.
func (c *conn) Post(change func()) {
	_ = c.step(func() error {
		change()
		return nil
	})
}

func (c *conn) fail(err error) {
	c.tracker.Close()
	c.stream.Fail(err)
}

func (c *conn) receive() {
	defer c.hangUp()
	for c.stream.Wait() {
		event, err := read(c.peer, c.log)
		c.Post(func() {
			if err != nil {
				c.fail(err)
			} else {
				c.handle(event)
			}
		})
	}
}

func (c *conn) handle(event serverEvent) {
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
		c.stream.Emit(providers.Usage{Total: protocol.Usage{AudioSeconds: event.Usage.AudioMS / 1000}})
	}
}

func (c *conn) Events() <-chan providers.Event { return c.stream.Events() }

func (c *conn) BeginHold(id string) error {
	return c.step(func() error { return c.tracker.BeginHold(id) })
}

func (c *conn) EndHold() error { return c.step(c.tracker.EndHold) }

func (c *conn) SendAudio(pcm []int16) error {
	return c.step(func() error {
		if c.muted {
			return nil
		}
		return c.tracker.Audio(pcm)
	})
}

// SetMuted leaves the track running on silence, which is how the model learns that the turn is over.
// It sends no input_audio.pause, because the first words after a mute could overtake the resume.
func (c *conn) SetMuted(muted bool) error {
	return c.step(func() error {
		if c.mode == protocol.ModeHold || muted == c.muted {
			return nil
		}
		c.muted = muted
		if muted {
			return c.endTurn()
		}
		return nil
	})
}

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

func (*conn) SendText(string) error { return notices.TypedTurns.Err() }

func (c *conn) Close() error {
	c.stream.Close()
	c.hangUp()
	return nil
}

// hangUp follows the end of the stream.
func (c *conn) hangUp() {
	c.mu.Lock()
	c.tracker.Close()
	c.mu.Unlock()
	c.closeSent.Do(func() { _ = c.peer.SendJSON(clientEvent{Type: "session.close"}) }) // closing the connection ends it too
	c.peer.Close()
}
