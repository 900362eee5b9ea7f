package agentlab

import (
	"encoding/json"
	"net/http"
	"strings"
)

// serveResponses speaks OpenAI's streamed Responses.
func (m *Model) serveResponses(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Tools []struct{}
		Text  struct{ Format *struct{} } // set for a title
		Input []struct {
			Type, Role      string
			Content, Output json.RawMessage
		}
	}
	if !decode(w, r, &body) {
		return
	}
	asked := request{hasTools: len(body.Tools) > 0 && body.Text.Format == nil}
	for _, item := range body.Input {
		if text := contentText(item.Content); item.Role == "user" && !strings.HasPrefix(text, "<subagent_notification>") {
			asked.prompt = text
		} else if item.Role == "assistant" || item.Type == "function_call_output" {
			asked.prompt, asked.last = "", item.Output
		}
	}

	answer := m.respond(r.Context(), asked)
	if answer.failed {
		refuse(w)
		return
	}
	item := object{"type": "message", "id": "msg_" + answer.id, "role": "assistant", "content": []object{{"type": "output_text", "text": answer.text}}}
	if call := answer.call; call != nil {
		item = object{"type": "function_call", "call_id": answer.id, "name": call.name, "arguments": encode(call.args)}
		if namespace, name, ok := strings.Cut(call.name, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
	}
	created := object{"id": "resp_" + answer.id}
	sendTyped(w,
		object{"type": "response.created", "response": created},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": created})
}
