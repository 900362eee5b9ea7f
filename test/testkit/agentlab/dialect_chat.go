package agentlab

import (
	"encoding/json"
	"net/http"
)

// serveChat speaks OpenAI's streamed chat completions.
func (m *Model) serveChat(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Tools    []struct{}
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
	}
	if !decode(w, r, &body) {
		return
	}
	asked := request{hasTools: len(body.Tools) > 0}
	if n := len(body.Messages); n > 0 && body.Messages[n-1].Role == "user" {
		asked.prompt = contentText(body.Messages[n-1].Content)
	} else if n > 0 {
		asked.last = body.Messages[n-1].Content
	}

	answer := m.respond(r.Context(), asked)
	if answer.failed {
		refuse(w)
		return
	}
	delta, finish := object{"role": "assistant", "content": answer.text}, "stop"
	if call := answer.call; call != nil {
		function := object{"name": call.name, "arguments": encode(call.args)}
		delta["tool_calls"], finish = []object{{"index": 0, "id": answer.id, "type": "function", "function": function}}, "tool_calls"
	}
	sendEvents(w,
		encode(object{"choices": []object{{"index": 0, "delta": delta}}}),
		encode(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}}),
		"[DONE]")
}

// contentText reads a content that is a string or a list of blocks.
func contentText(content json.RawMessage) (text string) {
	var blocks []struct{ Text string }
	if json.Unmarshal(content, &text) != nil && json.Unmarshal(content, &blocks) == nil {
		for _, block := range blocks {
			text += block.Text
		}
	}
	return text
}
