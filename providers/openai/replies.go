package openai

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"earshot/internal/audio"
	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
)

const (
	maxSpokenItems = 64
	// reactionTime is how long the caller may take to answer SpeechStarted with Interrupt.
	reactionTime = time.Second
)

// replyState is the model's side of a call.
type replyState struct {
	reply    *reply         // the response that the server has open
	finished session.Recent // responses
	reported session.Recent // tool calls
	spoken   []*spokenItem
	retried  bool // the last response failed, and was asked for again
	// bargeIns counts the SpeechStarted events that the caller has yet to react to, the last at bargedAt.
	bargeIns int
	bargedAt time.Time
}

type reply struct {
	id        string
	text      bounded.Text // of all its items
	textItem  string       // the item that text last came for
	itemStart int          // where that item begins in text
	calls     []serverItem
	cut       bool // ReplyDone has been reported, and whatever still comes is dropped
	deadline  loop.Timer
}

func (r *reply) itemHasText() bool { return r.text.Len() > r.itemStart }

// spokenItem is speech that the caller may still be playing.
type spokenItem struct {
	id      string
	reply   *reply
	samples int
}

func (c *conn) onResponseCreated(event *serverEvent) error {
	c.replyTo(event.Response.ID)
	return nil
}

// replyTo returns the open reply that an event belongs to, beginning it if need be. It is nil for a late event.
func (c *conn) replyTo(id string) *reply {
	if id == "" || c.reply != nil && c.reply.id == id {
		return c.reply
	}
	if c.finished.Has(id) {
		return nil
	}
	if c.reply != nil {
		c.closeReply()
	}
	c.reply, c.answered = &reply{id: id}, true
	if c.request != nil && c.request.cut {
		c.cutReply()
	}
	c.dropRequest()
	return c.reply
}

func (c *conn) closeReply() {
	r := c.reply
	c.reply = nil
	c.finished.Add(r.id)
	r.deadline.Stop()
	if !r.cut {
		c.Emit(providers.ReplyDone{Reply: r.id})
	}
}

func (c *conn) onAudio(event *serverEvent) error {
	r := c.replyTo(event.ResponseID)
	if r == nil || r.cut {
		return nil
	}
	raw, err := base64.StdEncoding.DecodeString(event.Delta)
	if err != nil || len(raw)%2 != 0 {
		return transport.Malformed()
	}
	c.emitSpeech(r, cmp.Or(event.ItemID, r.id), audio.Samples(raw))
	return nil
}

func (c *conn) emitSpeech(r *reply, item string, pcm []int16) {
	if len(pcm) == 0 {
		return
	}
	if n := len(c.spoken); n == 0 || c.spoken[n-1].id != item {
		c.spoken = bounded.Append(c.spoken, &spokenItem{id: item, reply: r}, maxSpokenItems)
	}
	c.spoken[len(c.spoken)-1].samples += len(pcm)
	c.Emit(providers.ReplyAudio{Reply: r.id, Item: item, PCM: pcm})
}

func (c *conn) onText(event *serverEvent) error {
	r := c.replyTo(event.ResponseID)
	if r == nil || r.cut {
		return nil
	}
	if event.ItemID != r.textItem && r.itemHasText() {
		r.text.Append(" ", transport.MaxText)
		r.itemStart = r.text.Len()
	}
	r.textItem = event.ItemID
	before := r.text.String()
	if !strings.HasSuffix(event.Type, ".done") {
		r.text.Append(event.Delta, transport.MaxText)
	} else if whole := cmp.Or(event.Transcript, event.Text); whole != "" {
		r.text = bounded.NewText(before[:r.itemStart])
		r.text.Append(whole, transport.MaxText)
	}
	if text := r.text.String(); text != before {
		c.Emit(providers.ReplyText{Reply: r.id, Text: text})
	}
	return nil
}

// onCall only collects: these events also come for a response that is then cancelled.
func (c *conn) onCall(event *serverEvent) error {
	if r := c.replyTo(event.ResponseID); r != nil {
		return r.collect(event.serverItem, event.Item)
	}
	return nil
}

func (r *reply) collect(items ...serverItem) error {
	for _, item := range items {
		if i := slices.IndexFunc(r.calls, func(call serverItem) bool { return call.CallID == item.CallID }); i >= 0 {
			known := &r.calls[i]
			known.Name, known.Arguments = cmp.Or(item.Name, known.Name), cmp.Or(item.Arguments, known.Arguments)
			known.Status = cmp.Or(item.Status, known.Status)
		} else if item.CallID != "" {
			r.calls = append(r.calls, item)
		}
		if len(r.calls) > transport.MaxCalls {
			return transport.Oversized()
		}
	}
	return nil
}

func (c *conn) onResponseDone(event *serverEvent) error {
	response := event.Response
	r := c.replyTo(response.ID)
	if r == nil {
		return nil
	}
	c.bill(event.used())
	if err := r.collect(response.Output...); err != nil {
		return err
	}
	defer c.closeReply()
	switch response.Status {
	case "completed":
		c.reportCalls(r)
	case "cancelled":
		if !r.cut {
			c.Emit(providers.Interrupted{})
		}
	case "failed":
		return c.responseFailed(r, response.Details.Error)
	}
	c.retried, c.rateWaits = false, 0
	return nil
}

// responseFailed tries once more after a passing fault. Going on in silence would look like not listening.
func (c *conn) responseFailed(r *reply, failure serverError) error {
	c.log.Words("provider failed to reply", failure.String())
	if c.waitOut(failure) {
		c.answerDue = c.answerDue || !r.cut
		return nil
	}
	if err := failure.fatal(); err != nil || r.cut {
		return err
	}
	if c.retried {
		return errModelFailed
	}
	c.retried, c.answerDue = true, true
	return nil
}

func (c *conn) reportCalls(r *reply) {
	var calls []providers.ToolCall
	for _, call := range r.calls {
		if c.reported.Has(call.CallID) || call.Status == "incomplete" {
			continue
		}
		c.reported.Add(call.CallID)
		if r.cut {
			// It completed before our cancel arrived, so the model believes that it made the call.
			c.sendResult(call.CallID, providers.Outcome{Status: "INTERRUPTED", Message: "The user interrupted, so this was not done."})
			continue
		}
		calls = append(calls, providers.ToolCall{ID: call.CallID, Name: call.Name, Arguments: []byte(cmp.Or(call.Arguments, "{}"))})
	}
	if len(calls) > 0 {
		c.Emit(providers.ToolCalls{Calls: calls})
	}
}
