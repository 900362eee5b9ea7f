package agentlab

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// claudeSteer is how Claude Code passes on what the user says during a turn, typed or not.
var claudeSteer = regexp.MustCompile(`(?s)The user sent a new message while you were working:\n(.*?)\n\nThis is how`)

// serveMessages speaks Anthropic's streamed Messages.
func (m *Model) serveMessages(w http.ResponseWriter, r *http.Request) {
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
	steer := ""
	for _, message := range slices.Backward(body.Messages) {
		if message.Role == "user" {
			asked.prompt, asked.last = cmp.Or(claudePrompt(message.Content), steer), message.Content
			break
		}
		if found := claudeSteer.FindStringSubmatch(claudePrompt(message.Content)); found != nil {
			steer = found[1]
		}
	}

	answer := m.respond(r.Context(), asked)
	if answer.failed {
		refuse(w)
		return
	}
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": answer.text}, "end_turn"
	if call := answer.call; call != nil {
		block = object{"type": "tool_use", "id": answer.id, "name": call.name, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(call.args)}, "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	sendTyped(w,
		object{"type": "message_start", "message": object{
			"id": "msg_" + answer.id, "type": "message", "role": "assistant", "model": "lab", "content": []object{}, "usage": usage,
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		object{"type": "message_stop"})
}

// claudePrompt is the last text that is not one of Claude Code's own reminders.
func claudePrompt(content json.RawMessage) (prompt string) {
	var blocks []struct{ Text string }
	if json.Unmarshal(content, &prompt) == nil || json.Unmarshal(content, &blocks) != nil {
		return prompt
	}
	for _, block := range blocks {
		reminder := strings.HasPrefix(block.Text, "<system-reminder>") && !strings.Contains(block.Text, "<task-notification>")
		if block.Text != "" && !reminder {
			prompt = block.Text
		}
	}
	return prompt
}
