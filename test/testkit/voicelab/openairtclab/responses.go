package openairtclab

import (
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab/rtclab"
)

// unclaimedFor is how long a response that the client prompted waits for the test, before it ends empty.
const unclaimedFor = 150 * time.Millisecond

type responding struct {
	responses map[string]*response
	active    *response // being generated
	playing   *response // in the output buffer, which outlasts generation
	promptDue bool
}

type response struct {
	id             string
	claimed, ended bool
	calls          []object
	usage          protocol.Usage
}

func (s *session) createResponse(event clientEvent, note string) {
	if s.active != nil {
		s.complain("conversation_already_has_active_response", event.EventID)
		return
	}
	if note != "" && event.Response.ToolChoice == "none" {
		s.Line.Record.Announcements = append(s.Line.Record.Announcements, note)
	}
	s.prompt()
}

func (s *session) cancelResponse(event clientEvent) {
	if s.active == nil || event.ResponseID != "" && event.ResponseID != s.active.id {
		s.complain("response_cancel_not_active", event.EventID)
		return
	}
	// The speech already generated plays on, until the client clears it.
	s.Line.Record.Cancels++
	s.end(s.active, "cancelled", object{"type": "cancelled", "reason": "client_cancelled"})
}

func (s *session) clearOutput() {
	if r := s.playing; r != nil {
		s.Clear()
		s.playing = nil
		s.emit("output_audio_buffer.cleared", object{"response_id": r.id})
	}
}

func (s *session) prompt() {
	if s.active != nil {
		return
	}
	r := &response{id: s.Line.NewID("resp"), calls: []object{}}
	s.active, s.responses[r.id], s.promptDue = r, r, false
	s.emit("response.created", object{"response": object{"id": r.id, "status": "in_progress"}})
	s.Line.After(unclaimedFor, func() {
		if !r.claimed {
			s.end(r, "completed", nil)
		}
	})
}

func (s *session) PromptDue() bool { return s.promptDue && (s.active == nil || !s.active.claimed) }

func (s *session) BeginReply() string {
	if s.active != nil && s.active.claimed {
		s.end(s.active, "completed", nil)
	}
	s.prompt()
	s.active.claimed = true
	return s.active.id
}

func (s *session) Say(reply, text string, pcm []int16) {
	r := s.responses[reply]
	if text != "" {
		s.emit("response.output_audio_transcript.delta", object{"response_id": r.id, "item_id": "item_" + r.id, "output_index": 0, "content_index": 0, "delta": text})
	}
	if r.ended {
		pcm = pcm[:min(len(pcm), rtclab.InFlight)]
	} else if s.playing != r && len(pcm) > 0 {
		s.playing = r
		s.Then(func() { s.emit("output_audio_buffer.started", object{"response_id": r.id}) })
	}
	s.Play(pcm)
}

func (s *session) CallTools(reply string, calls []providers.ToolCall) {
	r := s.responses[reply]
	for _, call := range calls {
		id, arguments := s.Line.NewID("item"), string(call.Arguments)
		s.unanswered[call.ID] = true
		s.emit("response.function_call_arguments.done", object{"response_id": r.id, "item_id": id, "output_index": len(r.calls), "call_id": call.ID, "name": call.Name, "arguments": arguments})
		r.calls = append(r.calls, object{"id": id, "type": "function_call", "status": "completed", "call_id": call.ID, "name": call.Name, "arguments": arguments})
	}
}

func (s *session) FinishReply(reply string, cancelled bool, usage protocol.Usage) {
	r := s.responses[reply]
	r.usage = usage
	if !cancelled {
		s.end(r, "completed", nil)
		return
	}
	s.clearOutput()
	s.end(r, "cancelled", object{"type": "cancelled", "reason": "turn_detected"})
}

func (s *session) end(r *response, status string, details object) {
	if r.ended {
		return
	}
	r.ended, s.active = true, nil
	usage := object{"input_tokens": r.usage.InputTokens, "output_tokens": r.usage.OutputTokens}
	s.emit("response.done", object{"response": object{"id": r.id, "status": status, "status_details": details, "output": r.calls, "usage": usage}})
	if s.playing == r {
		s.Then(func() {
			s.emit("output_audio_buffer.stopped", object{"response_id": r.id})
			if s.playing == r {
				s.playing = nil
			}
		})
	}
}
