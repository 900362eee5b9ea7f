package chat

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const (
	// Patience is how long the user's words wait for a model that shows nothing new, before they are drafted as spoken.
	Patience = 8 * time.Second
	// maxRounds stops a model that calls tools without end.
	maxRounds = 8
	// missedWords keeps a model that is back from drafting again what may have been sent meanwhile.
	missedWords = "You gave no answer to the user's earlier words, so Earshot has dealt with them. Do not draft them again."
)

// reply is what the model, or an announcement, is saying.
type reply struct {
	id     string
	ctx    context.Context
	cancel context.CancelFunc
	// text is the model's so far, until that has been added to the history.
	text string
	// asking is true until the model has finished.
	asking bool
}

func (c *conn) beginReply(asking bool) *reply {
	r := &reply{id: rand.Text(), asking: asking}
	r.ctx, r.cancel = context.WithCancel(c.alive)
	c.reply = r
	return r
}

// cutReply leaves a turn unanswered if the model had said nothing to it, so that a cough does not make it lose that turn.
func (c *conn) cutReply() {
	if r := c.reply; r != nil {
		r.cancel()
		c.history.addReply(r.text, nil)
		c.reply, c.due = nil, c.due || r.asking && r.text == ""
	}
}

// during runs a step unless the reply is over.
func (c *conn) during(r *reply, step func()) {
	_ = c.do(func() {
		if c.reply == r {
			step()
		}
	})
}

func (c *conn) ask() {
	c.rounds++
	if c.rounds > maxRounds {
		c.events.Emit(providers.ModelFailed{Notice: notices.ChatFailed.Noticef("It keeps calling its tools.")})
		return
	}
	r, asked := c.beginReply(true), c.opening
	asked.Messages = slices.Concat(asked.Messages, c.history.messages)
	slow := time.AfterFunc(Patience, func() {
		c.during(r, func() {
			if r.asking {
				c.events.Emit(providers.ModelFailed{Notice: notices.ChatSlow.Notice()})
			}
		})
	})
	c.working.Go(func() {
		defer slow.Stop()
		mouth := c.openMouth(r)
		a, err := stream(r.ctx, c.target, asked, func(text string) {
			if text != "" {
				slow.Reset(Patience)
			}
			c.during(r, func() { r.text = text })
			mouth.say(text)
		})
		c.during(r, func() { err = c.answered(r, a, err) })
		mouth.close()
		c.endReply(r, err == nil && len(a.calls) == 0)
	})
}

// answered reports the calls without waiting for the voice, which may have much left to say.
func (c *conn) answered(r *reply, a answer, err error) error {
	c.usage.InputTokens, c.usage.OutputTokens = c.usage.InputTokens+a.usage.Prompt, c.usage.OutputTokens+a.usage.Completion
	c.events.Emit(providers.Usage{Total: c.usage})
	text := r.text
	r.asking, r.text = false, ""
	if err == nil && text == "" && len(a.calls) == 0 && c.rounds == 1 {
		err = notices.ChatCut.Err()
	}
	if err != nil {
		c.history.addReply(text, nil)
		c.history.inform(missedWords)
		c.events.Emit(providers.ModelFailed{Notice: explain(err)})
		return err
	}
	var calls []providers.ToolCall
	for i := range a.calls {
		call := &a.calls[i]
		if call.ID == "" || c.callIDs[call.ID] { // some servers number each answer's calls afresh
			call.ID = "call_" + rand.Text()
		}
		c.callIDs[call.ID] = true
		calls = append(calls, providers.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: json.RawMessage(call.Function.Arguments)})
	}
	c.history.addReply(text, a.calls)
	if calls != nil {
		c.events.Emit(providers.ToolCalls{Calls: calls})
	}
	return nil
}

// endReply says that it is done only if it settles the user's turn. Otherwise their words are still to be drafted.
func (c *conn) endReply(r *reply, settles bool) {
	c.during(r, func() {
		r.cancel()
		c.reply = nil
		c.events.Emit(providers.ReplyDone{Reply: r.id, Unfinished: !settles})
	})
}

func (c *conn) announce(text string) {
	if c.reply != nil { // announcements are best effort
		return
	}
	r := c.beginReply(false)
	c.working.Go(func() {
		mouth := c.openMouth(r)
		mouth.say(text)
		mouth.close()
		c.endReply(r, false)
	})
}

// explain names the next step for the failures that a model's server really gives.
func explain(err error) notices.Notice {
	status := 0
	if refusal, found := errors.AsType[*transport.Refusal](err); found {
		status = refusal.Status
	}
	switch code := notices.CodeOf(err); {
	case code == notices.ChatCut:
		return notices.ChatFailed.Noticef("Its answer was cut off or empty. Give it a longer context.")
	case status == http.StatusNotFound:
		return notices.ChatFailed.Noticef("Its server does not know that model or address.")
	case status == http.StatusBadRequest:
		return notices.ChatFailed.Noticef("Its server refused the request. The model must take tools, and have a context long enough.")
	case code == notices.LiveAuthRequired, code == notices.LiveAccessDenied:
		return notices.ChatFailed.Noticef("Its server refused the key.")
	case status == http.StatusServiceUnavailable:
		return notices.ChatFailed.Noticef("Its server is busy, or still loading the model.")
	case errors.Is(err, errBrokenOff):
		return notices.ChatFailed.Noticef("Its server broke off, or is no chat server.")
	case notices.Of(err).Detail != "":
		return notices.ChatFailed.Noticef("%s: %v", code, notices.Of(err).Reason())
	case code == notices.LiveNetwork:
		return notices.ChatFailed.Noticef("Is its server running?")
	default:
		return notices.ChatFailed.Noticef("%s", code)
	}
}
