package openairtclab

import (
	"strings"

	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/rtclab"
)

// object keeps the server's events apart from the adapter's types.
type object = map[string]any

// session is one call. It is the call's voicelab.Peer, and runs under the line's lock.
type session struct {
	*rtclab.Link
	server      *voicelab.Server
	setup       voicelab.Setup
	transcribes bool
	hungUp      bool

	heard      map[string]string // by turn
	unanswered map[string]bool   // tool calls
	note       string            // the last event, if that was a system item
	responding
}

type clientEvent struct {
	Type       string
	EventID    string `json:"event_id"`
	ResponseID string `json:"response_id"`
	Session    struct{ Type string }
	Response   struct {
		ToolChoice string `json:"tool_choice"`
	}
	Item struct {
		Type, Role, Output string
		CallID             string `json:"call_id"`
		Content            []struct{ Type, Text string }
	}
}

func newSession(service *service, fault voicelab.Fault) *session {
	s := &session{server: service.server, heard: map[string]string{}, unanswered: map[string]bool{}}
	s.responses = map[string]*response{}
	s.Link = &rtclab.Link{Line: s.server.Open(s), OnMessage: s.receive, OnOpen: func() {
		if fault == voicelab.BadKeyAfterUpgrade {
			s.complain("invalid_api_key", "")
			s.Close()
			return
		}
		if !service.NoGreeting {
			s.describe("session.created")
		}
		s.Line.Ready(s.setup)
	}}
	return s
}

func (s *session) emit(kind string, event object) {
	event["type"], event["event_id"] = kind, s.Line.NewID("event")
	s.Send(event)
}

func (s *session) describe(kind string) {
	s.emit(kind, object{"session": object{"type": "realtime", "model": s.setup.Model, "instructions": s.setup.Instructions}})
}

func (s *session) complain(code, eventID string) {
	s.emit("error", object{"error": object{"type": "invalid_request_error", "code": code, "message": voicelab.ErrorText, "event_id": eventID}})
}

func (s *session) receive(message []byte) {
	var event clientEvent
	if err := voicelab.DecodeStrictly(message, &event); err != nil || !s.obey(event) {
		s.server.Violation("the service would refuse %.200s: %v", message, err)
		s.complain("invalid_value", event.EventID)
	}
}

// obey reports whether the event is valid. Audio in an event, and truncation, belong to the WebSocket.
func (s *session) obey(event clientEvent) bool {
	note := s.note
	s.note = ""
	switch event.Type {
	case "session.update":
		s.describe("session.updated")
		return event.Session.Type == "realtime"
	case "input_audio_buffer.clear":
		s.Line.Discard()
		s.emit("input_audio_buffer.cleared", object{})
	case "input_audio_buffer.commit":
		if len(s.Line.Uncommitted()) < rtclab.Rate/10 {
			s.complain("input_audio_buffer_commit_empty", event.EventID)
		} else {
			s.committed(s.Line.Commit())
		}
	case "output_audio_buffer.clear":
		s.clearOutput()
	case "conversation.item.create":
		return s.createItem(event)
	case "response.create":
		s.createResponse(event, note)
	case "response.cancel":
		s.cancelResponse(event)
	default:
		return false
	}
	return true
}

func (s *session) createItem(event clientEvent) bool {
	item, record := event.Item, &s.Line.Record
	isText := item.Type == "message" && len(item.Content) == 1 && item.Content[0].Type == "input_text"
	switch {
	case item.Type == "function_call_output" && s.unanswered[item.CallID]:
		delete(s.unanswered, item.CallID)
		s.Line.Result(item.CallID, item.Output)
	case isText && item.Role == "user":
		record.Typed = append(record.Typed, item.Content[0].Text)
	case isText && item.Role == "system":
		s.note = item.Content[0].Text
		record.Context = append(record.Context, s.note)
	default:
		return false
	}
	s.promptDue = s.promptDue || item.Role != "system"
	added := object{"type": item.Type, "call_id": item.CallID, "output": item.Output}
	if isText {
		added = object{"type": item.Type, "role": item.Role, "content": []object{{"type": "input_text", "text": item.Content[0].Text}}}
	}
	s.emit("conversation.item.added", object{"item": added})
	return true
}

func (s *session) committed(turn string) {
	s.promptDue = true
	s.emit("input_audio_buffer.committed", object{"item_id": turn})
}

func (s *session) clock() int { return len(s.Line.Record.Audio) * 1000 / rtclab.Rate }

func (s *session) SpeechStarted(turn string) {
	s.emit("input_audio_buffer.speech_started", object{"item_id": turn, "audio_start_ms": s.clock()})
	s.clearOutput()
	if s.active != nil {
		s.end(s.active, "cancelled", object{"type": "cancelled", "reason": "turn_detected"})
	}
}

func (s *session) SpeechStopped(turn string) {
	s.emit("input_audio_buffer.speech_stopped", object{"item_id": turn, "audio_end_ms": s.clock()})
	s.committed(turn)
	s.prompt()
}

func (s *session) Transcribe(turn, text string, stage voicelab.Stage) {
	event, kind := object{"item_id": turn, "content_index": 0}, "delta"
	switch stage {
	case voicelab.Interim:
		event["delta"] = strings.TrimPrefix(text, s.heard[turn])
	case voicelab.Final:
		kind, event["transcript"], event["usage"] = "completed", text, object{"type": "duration", "seconds": 0}
	case voicelab.Failed:
		kind, event["error"] = "failed", object{"code": "audio_unintelligible", "message": voicelab.ErrorText}
	}
	s.heard[turn] = text
	if s.transcribes {
		s.emit("conversation.item.input_audio_transcription."+kind, event)
	}
}

func (s *session) Break(fault voicelab.Fault) {
	switch fault {
	case voicelab.OutOfQuota:
		s.end(s.responses[s.BeginReply()], "failed", object{"type": "failed", "error": object{"code": "insufficient_quota", "message": voicelab.ErrorText}})
	case voicelab.Expired:
		s.complain("session_expired", "")
		s.Close()
	default:
		s.Fail(fault)
	}
}
