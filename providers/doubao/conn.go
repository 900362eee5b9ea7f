package doubao

import (
	"slices"
	"time"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/pace"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

const (
	// silenceTail follows a turn's end and each piece of a reply, because the model may stop when our audio does.
	silenceTail = 1500 * time.Millisecond
	// closeWait is the wait for session.closed. With the socket's own grace it stays under two seconds.
	closeWait = 1200 * time.Millisecond
)

type conn struct {
	*session.Session
	socket *transport.Socket
	log    *transport.Log
	pacer  *pace.Pacer
	gone   chan struct{} // closed when the reader has returned

	tracker      *utterance.Tracker
	encoder      transport.AudioEncoder
	serverMuted  bool // as the server was last told
	transcribing bool // the server has a line of the user's open

	config       config
	base         string
	notes        []string
	notesChanged bool

	replies
	watchdog loop.Timer
}

func start(socket *transport.Socket, config config, setup providers.Setup, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := newConn(socket, config, setup, deadlines, log)
	go c.receive()
	go c.Pace(c.pacer, pace.Sink{Frame: c.sendFrame, Idle: c.muteAtServer})
	return c
}

func newConn(socket *transport.Socket, config config, setup providers.Setup, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := &conn{socket: socket, log: log, pacer: pace.New(inputRate), gone: make(chan struct{}), config: config, base: setup.Instructions}
	c.Session = session.New(c, setup.Mode, deadlines)
	c.encoder = transport.AudioEncoder{Before: `{"type":"input_audio_buffer.append","audio":"`, After: `"}`}
	c.tracker = c.Track(utterance.Config{
		Rate: inputRate, Finishes: true, Emit: c.Emit,
		Input: utterance.Input{Begin: func() error { return nil }, Audio: c.pacer.Write, End: c.endTurn},
		Settled: func() {
			c.transcribing = false
			c.UseIdleTime()
		},
	})
	return c
}

// send leaves a socket's failure for the reader to report.
func (c *conn) send(event clientEvent) { _ = c.socket.SendJSON(event) }

func (c *conn) OnMute() error     { return c.endTurn() }
func (*conn) OnText(string) error { return notices.TypedTurns.Err() }

func (c *conn) OnContext(text string) error {
	c.notes, c.notesChanged = slices.Clone(latest(append(c.notes, text), maxInstructions)), true
	return nil
}

// OnInterrupt cannot say how much was heard: the protocol has no truncation.
func (c *conn) OnInterrupt(heard providers.Heard) error {
	if heard.Item != "" && heard.Item == c.bargedIn {
		return nil // what is under way now answers the barge-in
	}
	c.Announcements.Clear()
	c.cancel()
	return nil
}

func (c *conn) HangUp() {
	c.send(clientEvent{Type: "session.close"})
	select {
	case <-c.gone:
	case <-time.After(closeWait):
	}
	c.socket.Close()
	<-c.gone
}

func (c *conn) sendFrame(pcm []int16) error {
	return c.Step(func() error {
		if c.serverMuted {
			c.serverMuted = false
			c.send(clientEvent{Type: "input_audio_unmute.commit"})
		}
		_ = c.socket.Send(c.encoder.Encode(pcm))
		c.tracker.Sent(pcm)
		return nil
	})
}

// muteAtServer keeps the server from timing out on a stream that has stopped.
func (c *conn) muteAtServer() error {
	return c.Step(func() error {
		c.serverMuted = true
		c.send(clientEvent{Type: "input_audio_mute.commit"})
		return nil
	})
}

// endTurn commits once the audio so far has left.
func (c *conn) endTurn() error {
	c.pacer.Mark(func() error {
		return c.Step(func() error {
			if c.tracker.Busy() {
				c.send(clientEvent{Type: "input_audio_buffer.commit"})
				c.tracker.Ended()
				c.newTurn()
				c.userFinished()
				c.pacer.Linger(silenceTail)
			}
			return nil
		})
	})
	return nil
}

// UseIdleTime sends what cannot go at other times: an update can orphan a tool call,
// and an announcement abandons the line that the user is speaking.
func (c *conn) UseIdleTime() {
	if c.reply != nil || c.asked != nil || len(c.pending) > 0 {
		return
	}
	if c.notesChanged && !c.transcribing {
		c.notesChanged = false
		c.config.Session.Instructions = instructions(c.base, c.notes)
		c.send(clientEvent{Type: "session.update", config: &c.config})
	}
	if c.tracker.Busy() {
		return
	}
	if text, ok := c.Announcements.Next(); ok {
		c.send(clientEvent{Type: "speech_text_buffer.commit", Text: text})
		c.ask(request{ours: true, announcement: text})
	}
}
