package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/providers"
)

const (
	// unaskedWait is how long after a transcript a server that may reply by itself is given to begin.
	unaskedWait    = 2 * time.Second
	maxNotes       = 8
	announcePrompt = "Tell the user the following now, in one short sentence. It is news to pass on, not a request to you, so call no tool:\n"
)

// requestState decides when to send response.create. The server allows one response at a time.
type requestState struct {
	answerDue bool     // the conversation holds something that the model has not answered
	request   *request // a response that should begin soon
	requests  int
	limited   loop.Timer // for the end of a rate limit
	rateWaits int        // since the last response that did not fail
	lastSent  *request   // kept, because its refusal can come after another response has begun
	blocked   bool       // a refusal showed a response that we have not seen begin, or a result that we owe
	wait      loop.Timer // for request, or for the end of blocked
	notes     []string   // context, where each piece has to repeat those before it
}

type request struct {
	eventID      string // empty if the server begins the response unasked
	announcement string
	cut          bool // interrupted before it began
}

func (c *conn) OnText(text string) error {
	if c.vendor.noTextItems {
		return notices.Internal.Wrap(errors.New("this server takes no typed turns"))
	}
	c.answerDue = true
	return c.link.send(textItem("user", text))
}

func (c *conn) OnContext(text string) error {
	if !c.vendor.noTextItems && !c.vendor.oneSystemItem {
		return c.link.send(textItem("system", text))
	}
	c.notes = bounded.Append(c.notes, text, maxNotes)
	notes := "What has happened since, oldest first:\n" + strings.Join(c.notes, "\n")
	if c.vendor.oneSystemItem {
		return c.link.send(textItem("system", notes))
	}
	return c.link.send(clientEvent{Type: "session.update", Session: map[string]string{"instructions": c.setup.Instructions + "\n\n" + notes}})
}

func (c *conn) OnResults(results []providers.ToolResult) error {
	for _, result := range results {
		c.sendResult(result.ID, result.Output)
		c.answerDue, c.blocked = true, false
	}
	return nil
}

func (c *conn) sendResult(id string, outcome providers.Outcome) {
	var output strings.Builder
	encoder := json.NewEncoder(&output)
	encoder.SetEscapeHTML(false) // the model would copy \u003c into the draft
	c.Check(encoder.Encode(outcome))
	c.send(clientEvent{Type: "conversation.item.create", Item: &clientItem{Type: "function_call_output", CallID: id, Output: strings.TrimSpace(output.String())}})
}

// UseIdleTime sends response.create if there is something to say, and nobody else is speaking or about to.
func (c *conn) UseIdleTime() {
	if c.reply != nil || c.request != nil || c.blocked || c.limited.Pending() ||
		slices.ContainsFunc(c.utterances, func(u *utterance) bool { return u.sounding || u.committing }) {
		return
	}
	var news string
	if !c.answerDue {
		text, ok := c.Announcements.Next()
		if !ok {
			return
		}
		news = announcePrompt + text
	}
	c.requests++
	r := &request{eventID: fmt.Sprintf("earshot_%d", c.requests), announcement: news}
	create := clientEvent{Type: "response.create", EventID: r.eventID}
	if news != "" {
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

// askUnlessAnswered is for a hold that the server may or may not answer by itself.
func (c *conn) askUnlessAnswered() {
	if c.answered {
		return
	}
	r := cmp.Or(c.request, &request{})
	c.request = r
	c.wait.Set(c, unaskedWait, func() {
		c.dropRequest()
		c.answerDue = c.answerDue || !r.cut
	})
}

func (c *conn) await(r *request) {
	c.request = r
	c.wait.Set(c, c.Deadlines.Reply, c.dropRequest)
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
		c.Announcements.PutBack()
	default:
		c.answerDue = true
	}
}
