package codex

import (
	"slices"
	"time"

	"earshot/internal/bounded"
	"earshot/providers"
)

const (
	maxNotes         = 8
	maxNoteBytes     = 8 * maxAppend
	maxAnnouncements = 4
	announcementLife = 15 * time.Second
	// replyWait is how long the model gets to begin saying what it was given.
	replyWait = 3 * time.Second

	notePrefix = "Context only; say nothing about it. "
	// refusalSuffix stands in for a way to reject a delegation.
	refusalSuffix = " No task was created. Do not delegate it again unless the user asks."
)

// outbox holds text until nobody is speaking, because an append cuts off the reply under way.
type outbox struct {
	notes         []string
	announcements []announcement
	replyDue      bool
	expecting     *time.Timer
}

type announcement struct {
	text    string
	expires time.Time
}

func (c *conn) Inform(text string) error {
	return c.step(func() error {
		c.notes = append(c.notes[max(0, len(c.notes)+1-maxNotes):], bounded.Prefix(notePrefix+text, maxNoteBytes))
		return nil
	})
}

func (c *conn) Announce(text string) error {
	return c.step(func() error {
		kept := c.announcements[max(0, len(c.announcements)+1-maxAnnouncements):]
		c.announcements = append(kept, announcement{bounded.Prefix(text, maxNoteBytes), time.Now().Add(announcementLife)})
		return nil
	})
}

func (c *conn) SendResults(results []providers.ToolResult) error {
	return c.step(func() error {
		for _, result := range results {
			text := result.Output.Message
			if text == "" {
				text = result.Output.Status
			}
			if !result.Output.OK {
				text += refusalSuffix
			}
			c.say(result.ID, text)
		}
		return nil
	})
}

func (c *conn) useIdleTime() {
	if len(c.notes)+len(c.announcements) == 0 || c.reply != nil || c.replyDue || c.speech.Busy() {
		return
	}
	for _, note := range c.notes {
		c.send(appends("", silent, note))
	}
	c.notes = nil
	c.announcements = slices.DeleteFunc(c.announcements, func(a announcement) bool { return time.Now().After(a.expires) })
	if len(c.announcements) > 0 {
		c.say("", c.announcements[0].text)
		c.announcements = c.announcements[1:]
	}
}

func (c *conn) say(delegation, text string) {
	if c.reply != nil && c.reply.cut {
		c.reply.done = true // the words that come next are these
	}
	c.replyDue = true
	c.expecting.Reset(replyWait)
	c.send(appends(delegation, aloud, text))
}

func (c *conn) send(events []clientEvent) {
	for _, event := range events {
		if err := c.peer.SendJSON(event); err != nil {
			c.fail(err)
			return
		}
	}
}
