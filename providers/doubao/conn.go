package doubao

import (
	"slices"
	"sync"
	"time"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/announce"
	"earshot/providers/internal/pace"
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
	socket    *transport.Socket
	stream    *transport.Stream
	log       *transport.Log
	deadlines transport.Deadlines
	mode      protocol.CallMode
	pacer     *pace.Pacer
	gone      chan struct{} // closed when the reader has returned
	closing   sync.Once

	mu           sync.Mutex
	tracker      *utterance.Tracker
	encoder      transport.AudioEncoder
	muted        bool // by the caller
	serverMuted  bool // as the server was last told
	transcribing bool // the server has a line of the user's open

	config        config
	base          string
	notes         []string
	notesChanged  bool
	announcements announce.Queue

	replies
	watchdog loop.Timer
	usage    protocol.Usage
}

func start(socket *transport.Socket, config config, setup providers.Setup, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := newConn(socket, config, setup, deadlines, log)
	go c.receive()
	go func() {
		if err := c.pacer.Run(c.stream.Done(), pace.Sink{Frame: c.sendFrame, Idle: c.muteAtServer}); err != nil {
			c.stream.Fail(err)
		}
	}()
	return c
}

func newConn(socket *transport.Socket, config config, setup providers.Setup, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := &conn{
		socket: socket, stream: transport.NewStream(), log: log, deadlines: deadlines, mode: setup.Mode,
		pacer: pace.New(inputRate), gone: make(chan struct{}), config: config, base: setup.Instructions,
	}
	c.encoder = transport.AudioEncoder{Before: `{"type":"input_audio_buffer.append","audio":"`, After: `"}`}
	c.tracker = utterance.New(utterance.Config{
		Lock: &c.mu, Mode: setup.Mode, Rate: inputRate, Finishes: true, Overdue: deadlines.Transcript,
		Input: utterance.Input{Begin: func() error { return nil }, Audio: c.pacer.Write, End: c.endTurn},
		Emit:  c.stream.Emit,
		Settled: func() {
			c.transcribing = false
			c.useIdleTime()
		},
		Fail: c.stream.Fail,
	})
	return c
}

func (c *conn) Events() <-chan providers.Event { return c.stream.Events() }

// do runs one step under the lock, unless the call is over.
func (c *conn) do(step func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.stream.Err(); err != nil {
		return err
	}
	err := step()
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

// send leaves a socket's failure for the reader to report.
func (c *conn) send(event clientEvent) { _ = c.socket.SendJSON(event) }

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
			return c.endTurn()
		}
		return nil
	})
}

func (*conn) SendText(string) error {
	return notices.LiveProtocolUnsupported.Errorf("Doubao takes no typed turns")
}

func (c *conn) Inform(text string) error {
	return c.do(func() error {
		c.notes, c.notesChanged = slices.Clone(latest(append(c.notes, text), maxInstructions)), true
		return nil
	})
}

func (c *conn) Announce(text string) error {
	return c.do(func() error {
		c.announcements.Add(text)
		return nil
	})
}

// Interrupt cannot say how much was heard: the protocol has no truncation.
func (c *conn) Interrupt(heard providers.Heard) error {
	return c.do(func() error {
		if heard.Item != "" && heard.Item == c.bargedIn {
			return nil // what is under way now answers the barge-in
		}
		c.announcements.Clear()
		c.cancel()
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
	c.closing.Do(func() {
		c.mu.Lock()
		c.stream.Close()
		c.send(clientEvent{Type: "session.close"})
		c.mu.Unlock()
		select {
		case <-c.gone:
		case <-time.After(closeWait):
		}
		c.socket.Close()
		<-c.gone
	})
	return nil
}

func (c *conn) sendFrame(pcm []int16) error {
	return c.do(func() error {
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
	return c.do(func() error {
		c.serverMuted = true
		c.send(clientEvent{Type: "input_audio_mute.commit"})
		return nil
	})
}

// endTurn commits once the audio so far has left.
func (c *conn) endTurn() error {
	c.pacer.Mark(func() error {
		return c.do(func() error {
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

// useIdleTime sends what cannot go at other times: an update can orphan a tool call,
// and an announcement abandons the line that the user is speaking.
func (c *conn) useIdleTime() {
	if c.reply != nil || c.asked != nil || len(c.pending) > 0 {
		return
	}
	if c.notesChanged && !c.transcribing {
		c.notesChanged = false
		c.config.Session.Instructions = instructions(c.base, c.notes)
		c.send(clientEvent{Type: "session.update", config: &c.config})
	}
	c.announcements.DropStale()
	if c.tracker.Busy() {
		return
	}
	if text, ok := c.announcements.Next(); ok {
		c.send(clientEvent{Type: "speech_text_buffer.commit", Text: text})
		c.ask(request{ours: true, announcement: text})
	}
}
