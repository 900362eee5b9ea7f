package codex

import (
	"strings"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

// A reply is over after this much time with neither sound nor words.
const (
	quietWhenDone = 400 * time.Millisecond
	quietUndone   = 2 * time.Second
)

// replyState divides the model's one unbroken stream of speech into replies.
type replyState struct {
	reply *reply
	quiet loop.Timer
}

type reply struct {
	id, turn string
	text     bounded.Text
	done     bool // the server has ended its turn, so further words begin another
	cut      bool // ReplyDone has been reported, and whatever still comes is dropped
}

// continueReply returns the reply under way, beginning one if need be.
func (c *conn) continueReply() *reply {
	if c.reply == nil {
		c.tracker.Answered()
		c.reply, c.replyDue = &reply{id: c.NewReply()}, false
	}
	if c.reply.done && !c.reply.cut {
		c.quiet.Set(c, quietWhenDone, c.endReply)
	} else {
		c.quiet.Set(c, quietUndone, c.endReply)
	}
	return c.reply
}

func (c *conn) endReply() {
	if c.reply != nil {
		c.cutReply()
		c.reply = nil
	}
}

func (c *conn) cutReply() {
	if r := c.reply; !r.cut {
		r.cut = true
		c.Emit(providers.ReplyDone{Reply: r.id})
	}
}

func (c *conn) onSpeech(pcm []int16) {
	c.Post(func() {
		if r := c.continueReply(); !r.cut {
			c.Emit(providers.ReplyAudio{Reply: r.id, Item: r.id, PCM: pcm})
		}
	})
}

func (c *conn) onModelWords(fragment string) {
	if fragment == "" {
		return
	}
	if c.reply != nil && c.reply.done {
		c.endReply()
	}
	if r := c.continueReply(); !r.cut {
		r.text.Append(fragment, transport.MaxText)
		c.Emit(providers.ReplyText{Reply: r.id, Text: strings.TrimSpace(r.text.String())})
	}
}

// onModelTurnCreated names the reply. It can come after the turn's first words.
func (c *conn) onModelTurnCreated(turn string) {
	if r := c.reply; r != nil && (r.done || r.turn != "" && r.turn != turn) {
		c.endReply()
	}
	c.continueReply().turn = turn
}

func (c *conn) onModelTurnDone(turn string) {
	if r := c.reply; r != nil && (r.turn == turn || r.turn == "" || turn == "") {
		r.done = true
		c.continueReply()
	}
}

func (c *conn) onCleared() {
	c.Emit(providers.Interrupted{})
	if r := c.reply; r != nil {
		c.cutReply()
		c.onModelTurnDone(r.turn)
	}
}

// OnInterrupt can only drop the rest of the reply here: the protocol has no cancel, and the model stops when it hears the user.
func (c *conn) OnInterrupt(heard providers.Heard) error {
	c.Announcements.Clear()
	// If an earlier reply was playing, the one under way answers the barge-in.
	if c.reply != nil && (heard.Item == "" || heard.Item == c.reply.id) {
		c.cutReply()
		c.continueReply()
	}
	return nil
}
