package openai

import (
	"slices"
	"time"

	"earshot/providers"
)

// bargeIn stops the reply as soon as the user speaks, without waiting for the server to do so.
func (c *conn) bargeIn() {
	c.Announcements.Clear()
	if c.request != nil && c.request.eventID != "" {
		c.request.cut = true
	}
	if c.reply != nil && !c.reply.cut {
		c.Emit(providers.Interrupted{})
		c.cutReply()
	}
}

func (c *conn) cutReply() {
	r := c.reply
	r.cut = true
	c.Emit(providers.ReplyDone{Reply: r.id})
	// Not every server confirms a cancel.
	r.deadline.Set(c, c.Deadlines.Reply, c.closeReply)
	cancel := clientEvent{Type: "response.cancel"}
	if !c.vendor.bareRequests {
		cancel.ResponseID = r.id
	}
	c.send(cancel)
}

func (c *conn) OnInterrupt(heard providers.Heard) error {
	if !c.repeatsBargeIn(heard) {
		c.Announcements.Clear()
		if c.request != nil {
			c.request.cut = true
		}
		if c.reply != nil && !c.reply.cut {
			c.cutReply()
		}
	}
	c.truncate(heard)
	return nil
}

// repeatsBargeIn reports whether an Interrupt only follows a SpeechStarted that bargeIn has dealt with.
// After a backlog of audio the answer to that very speech may have begun, and must not be cancelled.
func (c *conn) repeatsBargeIn(heard providers.Heard) bool {
	var playing, alreadyCut bool
	if i := slices.IndexFunc(c.spoken, func(item *spokenItem) bool { return item.id == heard.Item }); i >= 0 {
		playing, alreadyCut = c.spoken[i].reply == c.reply, c.spoken[i].reply.cut
	}
	if c.bargeIns == 0 || !alreadyCut && (playing || time.Since(c.bargedAt) > reactionTime) {
		c.bargeIns = 0
		return false
	}
	c.bargeIns--
	return true
}

// truncate cuts the item that was playing, and empties those queued behind it.
func (c *conn) truncate(heard providers.Heard) {
	first := slices.IndexFunc(c.spoken, func(item *spokenItem) bool { return item.id == heard.Item })
	if first < 0 || c.vendor.noTruncate {
		return
	}
	played := max(heard.Played, 0)
	for _, item := range c.spoken[first:] {
		if item.reply == c.reply && !item.reply.cut {
			break
		}
		// The server refuses a point beyond the item's end. A cut reply may be longer there than here.
		if length := time.Duration(item.samples) * time.Second / pcmRate; played < length || item.reply.cut {
			c.Check(c.link.truncateItem(item.id, min(played, length)))
		}
		played = 0
	}
	c.spoken = slices.DeleteFunc(c.spoken, func(item *spokenItem) bool { return item.reply != c.reply || item.reply.cut })
}
