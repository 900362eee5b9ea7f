package openailab

import (
	"slices"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

// unclaimedFor is how long a response that the client prompted waits for the test, before it ends empty.
const unclaimedFor = 150 * time.Millisecond

type response struct {
	id        string
	claimed   bool // the test is playing it
	ended     bool
	overtaken bool   // a turn ended while it ran, and is answered once the client cancels it
	item      string // its speech
	text      string
	length    time.Duration
	calls     []object
	usage     protocol.Usage
}

func (s *session) createResponse(event struct {
	envelope
	Response struct {
		ToolChoice   string `json:"tool_choice"`
		Instructions string `json:"instructions"`
	} `json:"response"`
}) {
	options, system := event.Response, s.lastSystem
	s.lastSystem = nil
	switch {
	case options.ToolChoice != "" && (s.xai || s.qwen):
		s.refuse("unknown_parameter", "response.tool_choice is not known here")
		return
	case s.active != nil:
		s.complain("conversation_already_has_active_response", "wait until "+s.active.id+" has finished")
		return
	case s.qwen && options.Instructions != "":
		s.line.Record.Announcements = append(s.line.Record.Announcements, options.Instructions)
	case system != nil && (options.ToolChoice == "none" || s.xai):
		s.line.Record.Announcements = append(s.line.Record.Announcements, *system)
	}
	s.requests++
	s.prompt()
}

// prompt begins a response at once, as the service does, unless one is running.
func (s *session) prompt() {
	if s.active != nil {
		s.active.overtaken = s.qwen
		return
	}
	r := s.begin()
	s.line.After(unclaimedFor, func() {
		if !r.claimed {
			s.end(r, "completed", nil)
		}
	})
}

func (s *session) begin() *response {
	r := &response{id: s.line.NewID("resp")}
	s.active, s.responses[r.id], s.promptDue = r, r, false
	s.emit("response.created", object{"response": object{"id": r.id, "object": "realtime.response", "status": "in_progress", "output": []object{}}})
	return r
}

func (s *session) cancel(event struct {
	envelope
	ResponseID string `json:"response_id"`
}) {
	switch {
	case event.ResponseID != "" && (s.xai || s.qwen):
		s.refuse("unknown_parameter", "response_id is not known here")
	case s.active == nil || event.ResponseID != "" && event.ResponseID != s.active.id:
		s.complain("response_cancel_not_active", "no such response is running")
	default:
		s.line.Record.Cancels++
		r := s.active
		s.end(r, "cancelled", object{"type": "cancelled", "reason": "client_cancelled"})
		if r.overtaken {
			s.prompt()
		}
	}
}

func (s *session) PromptDue() bool {
	return s.promptDue && (s.active == nil || !s.active.claimed || s.active.overtaken)
}

func (s *session) BeginReply() string {
	if s.active != nil && s.active.claimed {
		s.end(s.active, "completed", nil)
	}
	if s.active == nil {
		s.begin()
	}
	s.active.claimed = true
	return s.active.id
}

func (r *response) speechItem(status string, content ...object) object {
	return object{"id": r.item, "object": "realtime.item", "type": "message", "role": "assistant", "status": status, "content": append([]object{}, content...)}
}

func (r *response) place() object {
	return object{"response_id": r.id, "item_id": r.item, "output_index": 0, "content_index": 0}
}

func (s *session) Say(reply, text string, pcm []int16) {
	r := s.responses[reply]
	if r.item == "" {
		r.item = s.line.NewID("item")
		s.emit("response.output_item.added", object{"response_id": r.id, "output_index": 0, "item": r.speechItem("in_progress")})
		s.emit("response.content_part.added", r.place(), object{"part": object{"type": "audio", "transcript": ""}})
	}
	if text != "" {
		r.text += text
		s.emit(s.named("response.output_audio_transcript.delta"), r.place(), object{"delta": text})
	}
	r.length += time.Duration(len(pcm)) * time.Second / outputRate
	size := outputRate / 4
	if s.localAI {
		size = len(pcm) + 1
	}
	for piece := range slices.Chunk(pcm, size) {
		s.emit(s.named("response.output_audio.delta"), r.place(), object{"delta": voicelab.Bytes(piece)})
	}
}

func (s *session) CallTools(reply string, calls []providers.ToolCall) {
	r := s.responses[reply]
	for _, call := range calls {
		s.unanswered[call.ID] = true
		id := s.line.NewID("item")
		where := object{"response_id": r.id, "output_index": len(r.calls)}
		item := object{"id": id, "object": "realtime.item", "type": "function_call", "status": "completed", "call_id": call.ID, "name": call.Name, "arguments": string(call.Arguments)}
		r.calls = append(r.calls, item)
		arguments := object{"item_id": id, "call_id": call.ID, "arguments": string(call.Arguments)}
		if !s.betaNames {
			arguments["name"] = call.Name
		}
		s.emit("response.function_call_arguments.done", where, arguments)
		s.emit("response.output_item.done", where, object{"item": item})
	}
}

func (s *session) FinishReply(reply string, cancelled bool, usage protocol.Usage) {
	r := s.responses[reply]
	r.usage = usage
	if cancelled {
		s.end(r, "cancelled", object{"type": "cancelled", "reason": "turn_detected"})
	} else {
		s.end(r, "completed", nil)
	}
}

func (s *session) end(r *response, status string, details object) {
	if r.ended {
		return
	}
	r.ended, s.active = true, nil
	output := []object{}
	if r.item != "" {
		item := r.speechItem("incomplete", object{"type": s.named("output_audio"), "transcript": r.text})
		if status == "completed" {
			item["status"] = status
		}
		output = append(output, item)
		s.emit(s.named("response.output_audio.done"), r.place())
		s.emit(s.named("response.output_audio_transcript.done"), r.place(), object{"transcript": r.text})
		s.emit("response.output_item.done", object{"response_id": r.id, "output_index": 0, "item": item})
	}
	if !s.xai { // so that one flavour shows calls in their own events only
		output = append(output, r.calls...)
	}
	s.emit("response.done", object{"response": object{
		"id": r.id, "object": "realtime.response", "status": status, "status_details": details, "output": output,
		"usage": object{"input_tokens": r.usage.InputTokens, "output_tokens": r.usage.OutputTokens, "total_tokens": r.usage.InputTokens + r.usage.OutputTokens},
	}})
}
