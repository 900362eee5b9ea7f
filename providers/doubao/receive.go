package doubao

import (
	"cmp"

	"earshot/providers"
)

// receive goes on reading after Close, until the server has said goodbye.
func (c *conn) receive() {
	defer close(c.gone)
	defer c.socket.Close()
	for {
		c.stream.Wait()
		event, err := read(c.socket, c.log)
		if err == nil && c.stream.Err() == nil {
			err = c.do(func() error { return c.handle(event) })
		}
		if err != nil {
			c.end(err)
			return
		}
	}
}

func (c *conn) end(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tracker.Close()
	c.watchdog.Stop()
	c.stream.Fail(err)
}

func (c *conn) handle(event serverEvent) error {
	switch event.Type {
	case wordsStarted:
		c.userStarted()
		c.tracker.Revise(event.ItemID, event.Delta)
	case wordsRevised:
		c.tracker.Revise(event.ItemID, event.Delta)
	case wordsCompleted:
		c.transcribing = false
		c.tracker.Finish(event.ItemID, cmp.Or(event.Text, event.Transcript))
		c.userFinished()
	case wordsFailed:
		c.transcribing = false
		c.tracker.Fail(event.ItemID)
		c.userFinished()
	case textDelta, textDone:
		c.caption(event)
	case audioStarted:
		c.startSpeaking(event)
	case audioDelta:
		return c.play(event)
	case callsDone:
		c.callTools(event)
	case audioDone, replyDone, replyCanceled:
		c.finish(event)
		c.bill(event)
	}
	return nil
}

func (c *conn) bill(event serverEvent) {
	used := event.Response.Usage
	if input := int(used.Input) + int(used.Details.Cached); input > 0 || used.Output > 0 {
		c.usage.InputTokens += input
		c.usage.OutputTokens += int(used.Output)
		c.stream.Emit(providers.Usage{Total: c.usage})
	}
}
