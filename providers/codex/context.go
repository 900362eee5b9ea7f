package codex

import (
	"cmp"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/providers"
)

const (
	maxNotes     = 8
	maxNoteBytes = 8 * maxAppend
	// replyWait is how long the model gets to begin saying what it was given.
	replyWait = 3 * time.Second

	notePrefix = "Context only; say nothing about it. "
	// refusalSuffix stands in for a way to reject a delegation.
	refusalSuffix = " No task was created. Do not delegate it again unless the user asks."
)

// outbox holds text until nobody is speaking, because an append cuts off the reply under way.
type outbox struct {
	notes     []string
	replyDue  bool
	expecting loop.Timer
}

func (c *conn) OnContext(text string) error {
	c.notes = bounded.Append(c.notes, bounded.Prefix(notePrefix+text, maxNoteBytes), maxNotes)
	return nil
}

func (c *conn) OnResults(results []providers.ToolResult) error {
	for _, result := range results {
		text := cmp.Or(result.Output.Message, result.Output.Status)
		if !result.Output.OK {
			text += refusalSuffix
		}
		c.say(result.ID, text)
	}
	return nil
}

func (c *conn) UseIdleTime() {
	if c.reply != nil || c.replyDue || c.tracker.Busy() {
		return
	}
	for _, note := range c.notes {
		c.send(appends("", silent, note))
	}
	c.notes = nil
	if text, ok := c.Announcements.Next(); ok {
		c.say("", bounded.Prefix(text, maxNoteBytes))
	}
}

func (c *conn) say(delegation, text string) {
	if c.reply != nil && c.reply.cut {
		c.reply.done = true // the words that come next are these
	}
	c.replyDue = true
	c.expecting.Set(c, replyWait, func() { c.replyDue = false })
	c.send(appends(delegation, aloud, text))
}

func (c *conn) send(events []clientEvent) {
	for _, event := range events {
		c.Check(c.peer.SendJSON(event))
	}
}
