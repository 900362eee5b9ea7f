package doubao

import (
	"cmp"
	"encoding/base64"

	"earshot/internal/audio"
	"earshot/internal/bounded"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
)

const (
	maxPending = 4 * transport.MaxCalls
	verbatim   = "chat_tts_text"
)

// replies is the model's side. Nothing announces a reply, and its events need not all carry its id.
type replies struct {
	reply    *reply
	asked    *request // for a reply that has not begun
	bargedIn string   // the last reply that the user spoke over
	pending  []string // ids of the calls that await results
	called   session.Recent

	cut session.Recent // the server's ids of replies that were cut off
	// After a cut, events without an id are the old reply's: audio and text until another reply begins,
	// and tool calls until the old one has ended and the user has spoken, or the user has finished.
	stale, staleUnended, staleUnspoken bool
}

type request struct {
	ours         bool // it follows an announcement or results, not speech
	cut          bool
	announcement string
}

type reply struct {
	id, wireID string
	text       bounded.Text
}

// ask expects a reply, and keeps our audio running for it.
func (c *conn) ask(r request) {
	c.asked = &r
	c.wait()
	if r.ours && r.announcement == "" {
		c.pacer.Linger(c.Deadlines.Reply)
	}
}

// wait restarts the deadline on a model that has gone silent, or on results that never come.
func (c *conn) wait() {
	patience := c.Deadlines.Reply / 2
	if len(c.pending) > 0 {
		patience = 3 * c.Deadlines.Reply
	}
	c.watchdog.Set(c, patience, c.stopWaiting)
}

func (c *conn) stopWaiting() {
	c.asked, c.pending = nil, nil
	c.endReply()
}

// userStarted treats a new transcript as a barge-in, as there is no other signal, unless the reply answers these very words.
func (c *conn) userStarted() {
	c.transcribing, c.staleUnspoken = true, false
	if c.tracker.Trailing() {
		return
	}
	// A reply that has ended may still be playing.
	c.asked = nil
	if c.bargedIn != c.LastReply {
		c.bargedIn = c.LastReply
		c.Emit(providers.Interrupted{})
		c.cutReply()
	}
}

// newTurn forgets an Interrupt that was meant for a reply that never came, so that it does not cut the next one.
func (c *conn) newTurn() {
	if c.asked != nil && c.asked.cut {
		c.asked = nil
	}
}

func (c *conn) userFinished() {
	c.staleUnended, c.staleUnspoken = false, false
	if c.reply == nil && c.asked == nil && len(c.pending) == 0 {
		c.ask(request{})
	}
}

func (c *conn) cancel() {
	// A cancel can break up the transcript of a line that is still open.
	if (c.reply != nil || c.asked != nil && c.asked.ours && !c.asked.cut) && !c.transcribing {
		c.send(clientEvent{Type: "response.cancel"})
	}
	if c.asked != nil {
		c.asked.cut = true
	}
	if c.reply != nil {
		c.staleUnspoken = true
		c.cutReply()
	}
}

func (c *conn) cutReply() {
	if c.reply != nil {
		c.dropRestOf(c.reply.wireID)
		c.endReply()
	}
}

// dropRestOf drops whatever more comes of a reply.
func (c *conn) dropRestOf(id string) {
	c.cut.Add(id)
	c.stale, c.staleUnended = true, true
}

func (c *conn) endReply() {
	if c.reply != nil {
		c.Emit(providers.ReplyDone{Reply: c.reply.id})
	}
	c.reply = nil
}

// replyOf returns the reply that an event belongs to, beginning one if need be. It is nil for a cut reply.
func (c *conn) replyOf(event serverEvent) *reply {
	id := event.ResponseID
	if c.cut.Has(id) {
		return nil
	}
	if id == "" && (event.Type == callsDone && (c.staleUnended || c.staleUnspoken) || event.Type != callsDone && event.Type != audioStarted && c.stale) {
		return nil
	}
	if c.reply != nil && id != "" && c.reply.wireID != "" && id != c.reply.wireID {
		c.endReply()
	}
	if c.reply == nil {
		c.reply = &reply{id: c.NewReply(), wireID: id}
		c.stale, c.staleUnended, c.staleUnspoken = false, false, false
		c.tracker.Answered()
		asked := c.asked
		c.asked = nil
		if asked != nil && asked.cut {
			c.reply = nil
			c.dropRestOf(id)
			return nil
		}
		if asked != nil && event.Speech == verbatim {
			c.reply.text = bounded.NewText(asked.announcement)
		}
	}
	c.reply.wireID = cmp.Or(id, c.reply.wireID)
	c.wait()
	if !c.serverMuted {
		c.pacer.Linger(silenceTail)
	}
	return c.reply
}

// startSpeaking captions an announcement, which has no text events of its own.
func (c *conn) startSpeaking(event serverEvent) {
	if r := c.replyOf(event); r != nil && event.Speech == verbatim && r.text.Len() > 0 {
		c.Emit(providers.ReplyText{Reply: r.id, Text: r.text.String()})
	}
}

func (c *conn) caption(event serverEvent) {
	if event.Type == textDone && c.reply == nil {
		return // it trails the audio, and repeats the deltas
	}
	r := c.replyOf(event)
	if r == nil {
		return
	}
	before := r.text.String()
	if event.Type == textDone {
		r.text = bounded.NewText(cmp.Or(event.Text, before))
	} else {
		r.text.Append(event.Delta, transport.MaxText)
	}
	if text := r.text.String(); text != before {
		c.Emit(providers.ReplyText{Reply: r.id, Text: text})
	}
}

func (c *conn) play(event serverEvent) error {
	data, err := base64.StdEncoding.DecodeString(event.Delta)
	if err != nil || len(data)%2 != 0 {
		return transport.Malformed()
	}
	if r := c.replyOf(event); r != nil && len(data) > 0 {
		c.Emit(providers.ReplyAudio{Reply: r.id, Item: r.id, PCM: audio.Samples(data)})
	}
	return nil
}

func (c *conn) finish(event serverEvent) {
	id := event.ResponseID
	if event.Type != audioDone {
		c.staleUnended = false
	}
	switch {
	case c.reply == nil || id != "" && c.reply.wireID != "" && id != c.reply.wireID:
	case event.Type != replyCanceled:
		c.endReply()
	case id != "":
		c.Emit(providers.Interrupted{})
		c.cutReply()
		c.staleUnended = false
	}
}
