package doubao

import (
	"cmp"

	"earshot/internal/protocol"
)

// receive goes on reading after Close, until the server has said goodbye.
func (c *conn) receive() {
	defer close(c.gone)
	defer c.socket.Close()
	for {
		c.Stream.Wait()
		event, err := read(c.socket, c.log)
		if err == nil && c.Stream.Err() == nil {
			err = c.Step(func() error { return c.handle(event) })
		}
		if err != nil {
			c.Fail(err)
			return
		}
	}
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
		used := event.Response.Usage
		c.Bill(protocol.Usage{InputTokens: int(used.Input) + int(used.Details.Cached), OutputTokens: int(used.Output)})
	}
	return nil
}
