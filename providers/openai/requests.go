package openai

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/announce"
)

const (
	maxNotes       = 8
	announcePrompt = "Tell the user the following now, in one short sentence. It is news to pass on, not a request to you, so call no tool:\n"
)

// requestState decides when to send response.create. The server allows one response at a time.
type requestState struct {
	answerDue     bool           // the conversation holds something that the model has not answered
	announcements announce.Queue // waiting for their turn
	request       *request       // a response that should begin soon
	requests      int
	lastSent      *request   // kept, because its refusal can come after another response has begun
	blocked       bool       // a refusal showed a response that we have not seen begin, or a result that we owe
	wait          loop.Timer // for request, or for the end of blocked
	notes         []string   // context, where each piece has to repeat those before it
}

type request struct {
	eventID      string // empty if the server begins the response unasked
	announcement string
	cut          bool // interrupted before it began
}

func (c *conn) SendText(text string) error {
	return c.step(func() error {
		if c.vendor.noTextItems {
			return notices.Internal.Wrap(errors.New("this server takes no typed turns"))
		}
		c.answerDue = true
		return c.link.send(textItem("user", text))
	})
}

func (c *conn) Inform(text string) error {
	return c.step(func() error {
		if !c.vendor.noTextItems && !c.vendor.oneSystemItem {
			return c.link.send(textItem("system", text))
		}
		c.notes = bounded.Append(c.notes, text, maxNotes)
		notes := "What has happened since, oldest first:\n" + strings.Join(c.notes, "\n")
		if c.vendor.oneSystemItem {
			return c.link.send(textItem("system", notes))
		}
		return c.link.send(clientEvent{Type: "session.update", Session: map[string]string{"instructions": c.setup.Instructions + "\n\n" + notes}})
	})
}

func (c *conn) Announce(text string) error {
	return c.step(func() error {
		c.announcements.Add(announcePrompt + text)
		return nil
	})
}

func (c *conn) SendResults(results []providers.ToolResult) error {
	return c.step(func() error {
		for _, result := range results {
			c.sendResult(result.ID, result.Output)
			c.answerDue, c.blocked = true, false
		}
		return nil
	})
}

func (c *conn) sendResult(id string, outcome providers.Outcome) {
	var output strings.Builder
	encoder := json.NewEncoder(&output)
	encoder.SetEscapeHTML(false) // the model would copy \u003c into the draft
	c.check(encoder.Encode(outcome))
	c.send(clientEvent{Type: "conversation.item.create", Item: &clientItem{Type: "function_call_output", CallID: id, Output: strings.TrimSpace(output.String())}})
}

// askIfDue sends response.create if there is something to say, and nobody else is speaking or about to.
func (c *conn) askIfDue() {
	if !c.answerDue && c.announcements.Empty() || c.reply != nil || c.request != nil || c.blocked ||
		slices.ContainsFunc(c.utterances, func(u *utterance) bool { return u.sounding || u.committing }) {
		return
	}
	c.requests++
	r := &request{eventID: fmt.Sprintf("earshot_%d", c.requests)}
	create := clientEvent{Type: "response.create", EventID: r.eventID}
	if !c.answerDue {
		r.announcement, _ = c.announcements.Next()
		if c.vendor.noTextItems || c.vendor.oneSystemItem {
			create.Response.Instructions = r.announcement
		} else {
			c.send(textItem("system", r.announcement))
		}
		if !c.vendor.bareRequests {
			create.Response.ToolChoice = "none"
		}
	}
	c.answerDue, c.lastSent = false, r
	c.await(r)
	c.send(create)
}

// expectReply notes that the server will answer the turn just ended by itself, and all that came before it.
func (c *conn) expectReply() {
	c.answerDue = false
	c.await(&request{})
}

func (c *conn) await(r *request) {
	c.request = r
	c.wait.Set(c, c.deadlines.Reply, c.dropRequest)
}

func (c *conn) dropRequest() {
	c.request, c.blocked = nil, false
	c.wait.Stop()
}

// requestCollided puts our last request back, to be repeated after whatever was in its way.
func (c *conn) requestCollided() {
	r := c.lastSent
	if r == nil {
		return
	}
	c.lastSent = nil
	if c.request == r {
		c.request, c.blocked = nil, true
	}
	switch {
	case r.cut:
	case r.announcement != "":
		c.announcements.PutBack(r.announcement)
	default:
		c.answerDue = true
	}
}
