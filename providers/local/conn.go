package local

import (
	"context"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	writeLimit  = 5 * time.Second
	queueLength = 256
)

// conn passes each method's work to the goroutine that owns the dictation.
type conn struct {
	work   chan func(*dictation)
	events chan providers.Event
	hangUp context.CancelFunc
	done   chan struct{}
}

func newConn(d *decoder, mode protocol.CallMode) *conn {
	ctx, hangUp := context.WithCancel(context.Background())
	c := &conn{make(chan func(*dictation), queueLength), make(chan providers.Event, queueLength), hangUp, make(chan struct{})}
	go func() {
		defer close(c.done)
		defer close(c.events)
		defer d.close()
		call := &dictation{decoder: d, handsFree: mode == protocol.ModeHandsFree, ear: newEar(), events: c.events, hungUp: ctx.Done()}
		call.emit(providers.Closed{Err: call.run(ctx, c.work)})
	}()
	return c
}

// do is harmless after the end: an error from here could overtake the last words and Closed, which has the cause.
func (c *conn) do(work func(*dictation)) error {
	select {
	case c.work <- work:
	case <-c.done:
	case <-time.After(writeLimit):
		return notices.RecogniserBehind.Err()
	}
	return nil
}

func (c *conn) Events() <-chan providers.Event { return c.events }

func (c *conn) BeginHold(id string) error { return c.do(func(d *dictation) { d.beginHold(id) }) }
func (c *conn) EndHold() error            { return c.do((*dictation).endUtterance) }
func (c *conn) SetMuted(muted bool) error { return c.do(func(d *dictation) { d.setMuted(muted) }) }

func (c *conn) SendAudio(pcm []int16) error {
	pcm = slices.Clone(pcm)
	return c.do(func(d *dictation) { d.ear.listen(pcm, d.hear) })
}

func (c *conn) Close() error {
	c.hangUp()
	<-c.done
	return nil
}

// There is no model to talk to.

func (*conn) SendText(string) error                    { return nil }
func (*conn) Inform(string) error                      { return nil }
func (*conn) Announce(string) error                    { return nil }
func (*conn) Interrupt(providers.Heard) error          { return nil }
func (*conn) SendResults([]providers.ToolResult) error { return nil }
