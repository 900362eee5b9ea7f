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
			Type, Role, Recipient string
			Content, Output       json.RawMessage
			Tools                 []struct{}
		}
	}
	if !decode(w, r, &body) {
		return
	}
	asked := request{hasTools: len(body.Tools) > 0}
	for _, item := range body.Input {
		asked.hasTools = asked.hasTools || len(item.Tools) > 0
		switch {
		case item.Role == "user":
			asked.prompt = contentText(item.Content)
		case item.Type == "agent_message" && item.Recipient != "/root": // a sub-agent's task
			var blocks []struct {
				Task string `json:"encrypted_content"`
			}
			if json.Unmarshal(item.Content, &blocks) == nil && len(blocks) > 0 {
				asked.prompt = blocks[len(blocks)-1].Task
			}
		case item.Role == "assistant" || strings.HasSuffix(item.Type, "_call_output"):
			asked.prompt, asked.last = "", item.Output
		}
	}
	asked.hasTools = asked.hasTools && body.Text.Format == nil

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
		if call.name == codexScript {
			item = object{"type": "custom_tool_call", "call_id": answer.id, "name": call.name, "input": call.args["source"]}
		}
	}
	created := object{"id": "resp_" + answer.id}
	sendTyped(w,
		object{"type": "response.created", "response": created},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": created})
}
