package codex

import (
	"encoding/json"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/internal/bounded"
)

const (
	replyOpening = "<send_user_message_question_reply>\n"
	replyClosing = "\n</send_user_message_question_reply>"
	// recentItems is how far back we look for a question that was asked while we were not subscribed.
	recentItems = 32
	maxClosed   = 256
)

// asyncQuestion is how Codex's default model asks: in a message, after which it works on. The answer is a user's
// message too, so it can be given after the turn. The request's ID is that of the asking item.
type asyncQuestion struct{ agents.Request }

// asyncReply is the answer to one part, as Codex's terminal writes it.
type asyncReply struct {
	Answer   string `json:"answer"`
	Question string `json:"question"`
	// Part is JSON for the tool's name, the item's id and the part's index.
	Part string `json:"questionItemId"`
}

func newAsyncQuestion(asking item) asyncQuestion {
	question := &agents.Question{}
	for _, asked := range asking.Questions {
		part := agents.Part{Text: asked.Title, Options: asked.Options, FreeText: true}
		if agents.IsApproval(part, "") {
			return asyncQuestion{agents.Request{ID: asking.ID, Text: part.Text}}
		}
		question.Parts = append(question.Parts, part)
	}
	return asyncQuestion{agents.Request{ID: asking.ID, Question: question}}
}

func (q asyncQuestion) isApproval() bool { return q.Question == nil }

// reply is the message that answers with these labels, which Question.Check has accepted.
func (q asyncQuestion) reply(labels [][]string) string {
	var replies []asyncReply
	for i, part := range q.Question.Parts {
		id, _ := json.Marshal([]any{"request_user_input_async", q.ID, i})
		replies = append(replies, asyncReply{Answer: labels[i][0], Question: part.Text, Part: string(id)})
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // the model reads it as it is
	_ = encoder.Encode(replies)
	return replyOpening + strings.TrimSpace(text.String()) + replyClosing
}

// settledBy reports whether a user's message closes the question: an answer to any part of it, or a new prompt.
func (q asyncQuestion) settledBy(message item) bool {
	var text string
	if len(message.Content) > 0 {
		text = message.Content[0].Text
	}
	return !strings.HasPrefix(text, replyOpening) || strings.Contains(text, `\"`+q.ID+`\"`)
}

// hear takes an item that has just been completed.
func (t *thread) hear(i item) {
	switch {
	case i.asks():
		t.openAsync(newAsyncQuestion(i))
	case i.Type == "userMessage":
		t.closeAsync(slices.DeleteFunc(slices.Clone(t.async), func(q asyncQuestion) bool { return !q.settledBy(i) })...)
	}
}

// readAsync looks for open questions among a thread's latest items.
func (d *daemon) readAsync(t *thread) {
	latest := call{ThreadID: t.ID, Limit: recentItems, SortDirection: "desc"}
	ask(d, "thread/items/list", latest, func(page struct{ Data []struct{ Item item } }, _ *failure) {
		for at, entry := range slices.Backward(page.Data) {
			if !entry.Item.asks() {
				continue
			}
			q := newAsyncQuestion(entry.Item)
			if !slices.ContainsFunc(page.Data[:at], func(later struct{ Item item }) bool {
				return later.Item.Type == "userMessage" && q.settledBy(later.Item)
			}) {
				t.openAsync(q)
			}
		}
	})
}

func (t *thread) openAsync(q asyncQuestion) {
	known := slices.Contains(t.closedAsync, q.ID) || slices.ContainsFunc(t.async, func(open asyncQuestion) bool { return open.ID == q.ID })
	if known || t.session == nil || len(t.async) == maxOpenRequests || (q.isApproval() && !t.working) {
		return
	}
	t.async = append(t.async, q)
	t.update(t.showAsync)
}

func (t *thread) closeAsync(closed ...asyncQuestion) {
	if len(closed) == 0 {
		return
	}
	ids := t.forgetAsync(closed)
	t.update(func(s *agents.State) {
		for _, id := range ids {
			s.Resolve(id)
		}
		t.showAsync(s)
	})
}

// forgetAsync remembers the ids, because the items that readAsync gets may be older than what we have heard.
func (t *thread) forgetAsync(closed []asyncQuestion) (ids []string) {
	for _, q := range closed {
		ids = append(ids, q.ID)
	}
	t.async = slices.DeleteFunc(t.async, func(q asyncQuestion) bool { return slices.Contains(ids, q.ID) })
	t.closedAsync = bounded.Last(append(t.closedAsync, ids...), maxClosed)
	return ids
}

// showAsync shows one question at a time, so that a spoken answer has only one to go to.
func (t *thread) showAsync(s *agents.State) {
	if len(t.async) == 0 {
		return
	}
	if _, shown := s.Request(t.async[0].ID); !shown {
		s.Ask(t.async[0].Request)
	}
}
