package gemini

import (
	"context"
	"errors"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers/internal/transport"
)

const (
	// At most maxAttempts connections are tried in any attemptWindow.
	maxAttempts   = 4
	attemptWindow = time.Minute
	retryDelay    = 250 * time.Millisecond
	maxHandle     = 8 << 10
)

type resumption struct {
	handle   string
	current  bool // the model has said nothing since the handle was made
	leaving  bool // the server has announced the end of this connection
	attempts []time.Time
	// lost are the calls that were unanswered when a connection ended. The resumed session still waits for them.
	lost []functionCall
}

// due reports whether to change connections now, if the call is idle.
func (r *resumption) due() bool { return r.leaving && r.current }

// attempt counts one more connection, if the bound allows it.
func (r *resumption) attempt() bool {
	r.attempts = slices.DeleteFunc(r.attempts, func(at time.Time) bool { return time.Since(at) > attemptWindow })
	r.attempts = append(r.attempts, time.Now())
	return len(r.attempts) <= maxAttempts
}

// run reads one connection after another until the call ends.
func (c *conn) run(socket *transport.Socket) {
	defer close(c.gone)
	defer c.stop()
	var err error
	for err == nil {
		if err = c.receive(socket); c.Stream.Err() == nil {
			socket, err = c.resume(err)
		}
	}
	c.Fail(err)
}

// receive returns why the connection ended, after closing it.
func (c *conn) receive(socket *transport.Socket) error {
	defer socket.Close()
	defer context.AfterFunc(c.lifetime, socket.Close)()
	for c.Stream.Wait() {
		message, err := read(socket)
		c.Post(func() {
			if err == nil && c.socket == socket {
				err = c.handle(message)
			}
		})
		if err != nil {
			return err
		}
	}
	return c.Stream.Err()
}

func (c *conn) keepHandle(handle string, resumable bool) {
	if !resumable || handle == "" || len(handle) > maxHandle {
		c.resumption.current = false
		return
	}
	busy := c.asked != nil || c.tracker.Busy()
	if busy && c.resumption.current && !c.journal.partial {
		return // this one may hold some of the input that a replay would send again
	}
	c.resumption.handle, c.resumption.current = handle, true
	for i := range c.notes {
		c.notes[i].saved = c.notes[i].sent
	}
	if !busy {
		if c.Mode == protocol.ModeHold {
			c.journal.forget()
		} else {
			c.journal.keepAudio(inFlight)
		}
	}
}

// leaveSocket ends the connection at a quiet moment of our choosing. Input waits in the journal.
func (c *conn) leaveSocket() {
	go c.socket.Close()
	c.socket = nil
}

// resume carries the call over to a new connection, or says why it is over.
func (c *conn) resume(cause error) (*transport.Socket, error) {
	handle, cause := c.suspend(cause)
	if handle == "" {
		return nil, cause
	}
	ctx, cancel := context.WithTimeout(c.lifetime, c.Deadlines.Connect)
	defer cancel()
	for delay := time.Duration(0); ; delay = max(retryDelay, 2*delay) {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return nil, cause
		}
		config, allowed := c.nextSetup(handle)
		if !allowed {
			return nil, cause
		}
		socket, err := c.open(ctx, config)
		switch {
		case err == nil:
			c.replay(socket)
			return socket, nil
		case handle != "" && refusedSetup(err):
			handle = ""
		case notices.CodeOf(err) != notices.LiveNetwork:
			return nil, err
		}
	}
}

// suspend gives up what died with the connection. It returns the handle to resume with, if the cause allows that.
func (c *conn) suspend(cause error) (string, error) {
	c.Lock()
	defer c.Unlock()
	_, closedByServer := errors.AsType[*transport.Refusal](cause)
	code := notices.CodeOf(cause)
	if c.resumption.leaving && (code == notices.LiveNetwork || closedByServer && code == notices.LiveProtocolUnsupported) {
		code = notices.LiveSessionExpired
		cause = &notices.Error{Code: code, Cause: cause}
	}
	c.socket = nil
	if c.resumption.handle == "" || code != notices.LiveNetwork && code != notices.LiveSessionExpired {
		return "", cause
	}
	c.endTurn()
	c.resumption.lost = append(c.resumption.lost, c.pending...)
	c.asked, c.pending, c.called = nil, nil, nil
	c.resumption.leaving, c.resumption.current = false, false
	c.tracker.Pause()
	return c.resumption.handle, cause
}

// nextSetup resumes with handle. Without one it starts afresh, with the latest context after the instructions.
func (c *conn) nextSetup(handle string) (config setup, allowed bool) {
	c.Lock()
	defer c.Unlock()
	for i := range c.notes {
		c.notes[i].saved = c.notes[i].saved && handle != ""
		c.notes[i].sent = c.notes[i].saved
	}
	config = c.setup
	config.Resumption.Handle, c.resumption.handle = handle, handle
	if handle == "" {
		c.resumption.lost = nil
		if text := c.notes.take(); text != "" {
			config.Instruction = &content{Parts: []part{{Text: text}}}
			if c.setup.Instruction != nil {
				config.Instruction.Parts = slices.Concat(c.setup.Instruction.Parts, config.Instruction.Parts)
			}
		}
	}
	return config, c.resumption.attempt()
}

// replay sends the new connection what the last one may have lost, and what has come since.
func (c *conn) replay(socket *transport.Socket) {
	c.Lock()
	defer c.Unlock()
	c.socket = socket
	if lost := c.resumption.lost; len(lost) > 0 {
		c.resumption.lost = nil
		c.answerAll(lost, outcomeFollows)
		c.ask(request{cut: true, continuation: true})
	}
	if !c.model.realtimeText {
		c.sendNotes()
	}
	c.tracker.Resume(c.journal.holdsOneUtterance(c.Mode != protocol.ModeHold))
	c.journal.replay(c.transmitAudio, c.transmit)
	if c.journal.request != nil {
		c.askForInput(*c.journal.request)
	}
	c.UseIdleTime()
}
