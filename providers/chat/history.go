package chat

import (
	"encoding/json"
	"slices"
	"strings"

	"earshot/internal/bounded"
	"earshot/providers"
)

const (
	// historyBytes keeps earlier turns within the 4,096 tokens that Ollama gives a model by default.
	historyBytes = 6 << 10
	contextItems = 8
	// unfinished stands in for a result that has not come when the user speaks again. Servers refuse a call without one.
	unfinished = `{"status":"PENDING"}`
)

// history is the conversation as the model is given it. Many chat templates take one system message and then only
// alternating roles, so context travels with the user's next words, and neighbours of one role are joined.
type history struct {
	messages []message
	context  []string
}

// inform keeps only the latest of the texts that differ just in their figures and data, such as the draft's revisions.
func (h *history) inform(text string) {
	subject := func(text string) string { return text[:strings.IndexAny(text+":", ":0123456789")] }
	h.context = slices.DeleteFunc(h.context, func(old string) bool { return subject(old) == subject(text) })
	h.context = bounded.Append(h.context, text, contextItems)
}

func (h *history) addTurn(words string) {
	if len(h.context) > 0 {
		words = "From Earshot, not from the user:\n" + strings.Join(h.context, "\n") + "\n\nThe user says:\n" + words
	}
	h.context = nil
	h.forgetOldTurns()
	h.add(message{Role: user, Content: words})
}

func (h *history) add(m message) {
	if last := len(h.messages) - 1; last >= 0 && h.messages[last].Role == m.Role && m.Role != tool {
		m.Content, h.messages = h.messages[last].Content+"\n"+m.Content, h.messages[:last]
	}
	h.messages = append(h.messages, m)
}

func (h *history) addReply(text string, calls []toolCall) {
	if text == "" && len(calls) == 0 {
		return
	}
	calls = slices.Clone(calls)
	for i, call := range calls {
		// llama.cpp refuses a whole conversation over one call whose arguments it cannot parse.
		if !json.Valid([]byte(call.Function.Arguments)) {
			calls[i].Function.Arguments = "{}"
		}
	}
	h.add(message{Role: assistant, Content: text, ToolCalls: calls})
	for _, call := range calls {
		h.add(message{Role: tool, ToolCallID: call.ID, Content: unfinished})
	}
}

// addResult reports whether the call is among the last things that happened.
func (h *history) addResult(result providers.ToolResult) (latest bool) {
	at := slices.IndexFunc(h.messages, func(m message) bool { return m.Role == tool && m.ToolCallID == result.ID })
	if at < 0 {
		return false
	}
	output, _ := json.Marshal(result.Output) // it always encodes
	h.messages[at].Content = string(output)
	return !slices.ContainsFunc(h.messages[at:], func(m message) bool { return m.Role != tool })
}

// forgetOldTurns drops whole turns, so that no result is left without its call.
func (h *history) forgetOldTurns() {
	size, from := 0, len(h.messages)
	for i, m := range slices.Backward(h.messages) {
		size += len(m.Content)
		for _, call := range m.ToolCalls {
			size += len(call.Function.Arguments)
		}
		if size > historyBytes {
			break
		}
		if m.Role == user {
			from = i
		}
	}
	h.messages = slices.Delete(h.messages, 0, from)
}
