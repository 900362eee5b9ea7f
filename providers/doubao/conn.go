package doubao

import (
	"slices"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/pace"
	"earshot/providers/internal/speech"
	"earshot/providers/internal/wire"
)

const (
	// uplinkTail of silence follows a turn's end and each piece of a reply, because the model may stop when the uplink does.
	uplinkTail = 1500 * time.Millisecond
	// farewell is the wait for session.closed. With the socket's own grace it stays under two seconds.
	farewell = 1200 * time.Millisecond

	maxAnnouncements = 4
	announcementLife = 15 * time.Second
)

type announcement struct {
	text string
	at   time.Time
}

type conn struct {
	socket    *wire.Socket
	stream    *wire.Stream
	log       *wire.Log
	deadlines wire.Deadlines
	mode      protocol.CallMode
	pacer     *pace.Pacer
	gone      chan struct{} // closed when the reader has returned
	closing   sync.Once

	mu           sync.Mutex
	speech       *speech.Tracker
	encoder      speech.Encoder
	muted        bool // by the caller
	uplinkMuted  bool // as the server was last told
	transcribing bool // the server has a line of the user's open

	config        config
	base          string
	notes         []string
	notesChanged  bool
	announcements []announcement

	replies
	watchdog *time.Timer
	giveUp   time.Time
	usage    protocol.Usage
}

func start(socket *wire.Socket, config config, setup providers.Setup, deadlines wire.Deadlines, log *wire.Log) *conn {
	c := newConn(socket, config, setup, deadlines, log)
	go c.receive()
	go func() {
		if err := c.pacer.Run(c.stream.Done(), pace.Sink{Frame: c.sendFrame, Idle: c.muteUplink}); err != nil {
			c.stream.Fail(err)
		}
	}()
	return c
}

func newConn(socket *wire.Socket, config config, setup providers.Setup, deadlines wire.Deadlines, log *wire.Log) *conn {
	c := &conn{
		socket: socket, stream: wire.NewStream(), log: log, deadlines: deadlines, mode: setup.Mode,
		pacer: pace.New(inputRate), gone: make(chan struct{}), config: config, base: setup.Instructions,
	}
	c.encoder = speech.Encoder{Before: `{"type":"input_audio_buffer.append","audio":"`, After: `"}`}
	c.watchdog = time.AfterFunc(time.Hour, c.stopWaiting)
	c.watchdog.Stop()
	c.speech = speech.New(speech.Config{
		Lock: &c.mu, Mode: setup.Mode, Rate: inputRate, Finishes: true, Overdue: deadlines.Transcript,
		Uplink: speech.Uplink{Begin: func() error { return nil }, Audio: c.pacer.Write, End: c.endTurn},
		Emit:   c.stream.Emit,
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

// send leaves a socket's failure for the reader to report.
func (c *conn) send(event clientEvent) { _ = c.socket.SendJSON(event) }

func (c *conn) BeginHold(id string) error {
	return c.do(func() error { return c.speech.BeginHold(id) })
}
func (c *conn) EndHold() error { return c.do(c.speech.EndHold) }

func (c *conn) SendAudio(pcm []int16) error {
	return c.do(func() error {
		if c.muted {
			return nil
		}
		return c.speech.Audio(pcm)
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
		newest := c.announcements[max(0, len(c.announcements)-maxAnnouncements+1):]
		c.announcements = append(slices.Clone(newest), announcement{text: text, at: time.Now()})
		return nil
	})
}

// Interrupt cannot say how much was heard: the protocol has no truncation.
func (c *conn) Interrupt(heard providers.Heard) error {
	return c.do(func() error {
		if heard.Item != "" && heard.Item == c.bargedIn {
			return nil // what is under way now answers the barge-in
		}
		c.announcements = nil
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
		case <-time.After(farewell):
		}
		c.socket.Close()
		<-c.gone
	})
	return nil
}

func (c *conn) sendFrame(pcm []int16) error {
	return c.do(func() error {
		if c.uplinkMuted {
			c.uplinkMuted = false
			c.send(clientEvent{Type: "input_audio_unmute.commit"})
		}
		_ = c.socket.Send(c.encoder.Encode(pcm))
		c.speech.Sent(pcm)
		return nil
	})
}

// muteUplink keeps the server from timing out on a stream that has stopped.
func (c *conn) muteUplink() error {
	return c.do(func() error {
		c.uplinkMuted = true
		c.send(clientEvent{Type: "input_audio_mute.commit"})
		return nil
	})
}

// endTurn commits once the audio so far has left.
func (c *conn) endTurn() error {
	c.pacer.Mark(func() error {
		return c.do(func() error {
			if c.speech.Busy() {
				c.send(clientEvent{Type: "input_audio_buffer.commit"})
				c.speech.Ended()
				c.newTurn()
				c.userFinished()
				c.pacer.Linger(uplinkTail)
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
	c.announcements = slices.DeleteFunc(c.announcements, func(a announcement) bool { return time.Since(a.at) > announcementLife })
	if len(c.announcements) > 0 && !c.speech.Busy() {
		text := c.announcements[0].text
		c.announcements = c.announcements[1:]
		c.send(clientEvent{Type: "speech_text_buffer.commit", Text: text})
		c.ask(request{ours: true, announcement: text})
	}
}
