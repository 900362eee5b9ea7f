package gemini

import (
	"strings"
	"time"

	"earshot/internal/audio"
	"earshot/internal/bounded"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const captionLag = 400 * time.Millisecond

// request is what is known of a model's turn before it begins.
type request struct {
	cut          bool // nothing more of it is passed on
	announcement bool // its tool calls are refused
	continuation bool // it follows tool calls, and may be part of their turn
}

// turn is the model's, from its first content to turnComplete. Tool calls divide it into replies.
type turn struct {
	request
	reply       string // "" between replies
	text        bounded.Text
	beyondText  bool // audio or a tool call has come; text alone may be the end of the last turn's transcript
	interrupted bool // by the server
	playsUntil  time.Time
}

// handle takes one message. The order matters where it has several fields.
func (c *conn) handle(message serverMessage) error {
	body := message.Content
	c.hear(body.Input)
	if message.Activity.Type == "ACTIVITY_END" { // the models that send it have given the whole transcript by then
		c.tracker.FinishWords()
	}
	if body.Interrupted {
		c.interrupted()
	}
	c.withdraw(message.Cancellation.IDs)
	for _, p := range body.ModelTurn.Parts {
		if err := c.play(p.InlineData); err != nil {
			return err
		}
	}
	c.caption(body.Output.Text)
	c.callTools(message.ToolCall.Calls)
	if usage := message.Usage; usage != nil {
		c.Bill(protocol.Usage{InputTokens: int(usage.Prompt), OutputTokens: int(usage.Response) + int(usage.Thoughts)})
	}
	if body.Generated {
		c.endReplySoon()
	}
	if body.TurnComplete {
		c.complete(c.model.thinks && body.Status == "IN_PROGRESS")
	}
	if update := message.Resumption; update != nil {
		c.keepHandle(update.Handle, update.Resumable)
	}
	c.resumption.leaving = c.resumption.leaving || message.GoAway != nil
	return nil
}

func (c *conn) hear(words transcription) {
	c.tracker.Append("", words.Text)
	if words.Finished {
		c.tracker.Finish("", "")
	}
}

func (c *conn) emitSpeech(event providers.Event) {
	switch e := event.(type) {
	case providers.SpeechStarted:
		c.started, c.journal.partial = e.Utterance, false
		c.asked = nil // the next turn answers the user
		c.dropTextOnlyTurn()
	case providers.Transcript:
		// Words that have been reported must not be heard a second time after a resumption.
		if e.Final && c.socket != nil && (e.Text != "" || c.Mode == protocol.ModeHold && !e.Unsure) {
			c.journal.forget()
			c.journal.partial = c.Mode != protocol.ModeHold && e.Utterance != c.started
		}
	}
	c.Emit(event)
}

// ask expects a turn, though the model is free not to take it.
func (c *conn) ask(r request) {
	c.dropTextOnlyTurn()
	c.asked = &r
	c.wait(c.Deadlines.Reply / 2)
}

// askForInput is ask for input that is in the journal, so that a replay expects the same turn.
func (c *conn) askForInput(r request) {
	c.ask(r)
	c.journal.request = c.asked // shared, so that an Interrupt reaches both
}

func (c *conn) dropTextOnlyTurn() {
	if c.turn != nil && !c.turn.beyondText && !c.turn.interrupted {
		c.endTurn()
	}
}

// wait sets how long the model may be silent, after what it has said so far has played.
func (c *conn) wait(patience time.Duration) {
	if len(c.pending) > 0 {
		patience = max(patience, 3*c.Deadlines.Reply)
	}
	if c.turn != nil {
		patience += max(0, time.Until(c.turn.playsUntil))
	}
	c.watchdog.Set(c, patience, c.stopWaiting)
}

func (c *conn) stopWaiting() {
	c.asked = nil
	c.endTurn()
}

// content notes that the model has produced something, and returns its turn.
func (c *conn) content(beyondText bool) *turn {
	if c.turn == nil {
		c.turn = &turn{}
		if c.asked != nil {
			c.turn.request = *c.asked
		}
		c.turn.announcement = c.turn.announcement && !c.tracker.Busy()
	}
	t := c.turn
	if beyondText && !t.beyondText && !t.interrupted {
		t.beyondText, c.asked, c.resumption.current = true, nil, false
		c.tracker.Answered()
		c.journal.answered(c.holding)
	}
	if c.asked != nil && c.asked.continuation && !t.cut {
		c.asked = nil
	}
	c.wait(c.Deadlines.Reply / 2)
	return t
}

func (c *conn) reply() string {
	if c.turn.reply == "" {
		c.turn.reply, c.turn.text = c.NewReply(), bounded.Text{}
	}
	return c.turn.reply
}

func (c *conn) play(sound *blob) error {
	if sound == nil || len(sound.Data) == 0 || !strings.HasPrefix(sound.MIMEType, "audio/") {
		return nil
	}
	if kind := strings.ReplaceAll(sound.MIMEType, " ", ""); kind != "audio/pcm;rate=24000" && kind != "audio/pcm" || len(sound.Data)%2 != 0 {
		return notices.LiveProtocolUnsupported.Errorf("the server's audio is not 24 kHz PCM")
	}
	t := c.content(true)
	if t.cut {
		return nil
	}
	pcm := audio.Samples(sound.Data)
	t.playsUntil = time.Now().Add(max(0, time.Until(t.playsUntil)) + time.Duration(len(pcm))*time.Second/outputRate)
	c.wait(c.Deadlines.Reply / 2)
	c.Emit(providers.ReplyAudio{Reply: c.reply(), Item: c.reply(), PCM: pcm})
	return nil
}

func (c *conn) caption(fragment string) {
	if fragment == "" {
		return
	}
	if t := c.content(false); !t.cut {
		reply := c.reply()
		t.text.Append(fragment, transport.MaxText)
		c.Emit(providers.ReplyText{Reply: reply, Text: strings.TrimSpace(t.text.String())})
	}
}

// interrupted may come when no turn has shown itself yet. Either way turnComplete follows.
func (c *conn) interrupted() {
	c.Emit(providers.Interrupted{})
	if c.turn == nil {
		c.turn = &turn{}
	}
	c.bargedIn = c.LastReply
	c.turn.cut, c.turn.interrupted, c.turn.playsUntil = true, true, time.Time{}
	c.endReply()
	c.wait(c.Deadlines.Reply / 2)
}

// complete takes turnComplete. working says that the model is still at it in the background.
func (c *conn) complete(working bool) {
	next := request{continuation: true}
	if t := c.turn; t != nil && !t.interrupted {
		next.cut, next.announcement = t.cut, t.announcement
	}
	if c.turn == nil || !c.turn.beyondText && !c.turn.interrupted {
		c.asked = nil
	}
	c.endTurn()
	if c.asked == nil && (working || len(c.pending) > 0) {
		c.asked = &next
		c.wait(3 * c.Deadlines.Reply)
	} else if c.asked != nil {
		c.wait(c.Deadlines.Reply / 2)
	}
}

// endReplySoon leaves a moment for the last of the caption. turnComplete waits until the audio has played.
func (c *conn) endReplySoon() {
	t, reply := c.turn, c.LastReply
	time.AfterFunc(captionLag, func() {
		c.Lock()
		defer c.Unlock()
		if c.turn == t && c.LastReply == reply {
			c.endReply()
		}
	})
}

func (c *conn) endReply() {
	if t := c.turn; t != nil && t.reply != "" {
		c.Emit(providers.ReplyDone{Reply: t.reply})
		t.reply = ""
	}
}

func (c *conn) endTurn() {
	c.endReply()
	c.turn = nil
}
