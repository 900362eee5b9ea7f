package codexlab

import (
	"strings"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/rtclab"
)

const maxAppend = 500

// object keeps the server's events apart from the adapter's types.
type object = map[string]any

// session is one call. It is the call's voicelab.Peer, and runs under the line's lock.
type session struct {
	*rtclab.Link
	server *voicelab.Server

	texts       map[string]string // by turn, the user's or the model's
	speaking    string            // the model's turn, until its speech has all been sent
	cut         map[string]bool
	delegations map[string]bool
	userTurn    string
	seconds     float64
}

func newSession(server *voicelab.Server, setup voicelab.Setup, fault voicelab.Fault) *session {
	s := &session{server: server, texts: map[string]string{}, cut: map[string]bool{}, delegations: map[string]bool{}}
	s.Link = &rtclab.Link{Line: server.Open(s), OnMessage: s.receive, OnOpen: func() {
		if fault == voicelab.BadKeyAfterUpgrade {
			s.complain("token_expired")
			s.Close()
			return
		}
		s.Send(object{"type": "session.started", "session": object{"id": "rtc_lab", "status": "active"}})
		s.Line.Ready(setup)
	}}
	return s
}

func (s *session) complain(code string) {
	s.Send(object{"type": "error", "error": object{"type": "invalid_request_error", "code": code, "message": voicelab.ErrorText}})
}

func (s *session) end(reason string) {
	s.Send(object{"type": "session.closed", "reason": reason, "usage": object{"audio_duration_ms": s.seconds * 1000}})
	s.Close()
}

func (s *session) receive(message []byte) {
	var event struct {
		Type, Channel string
		EventID       string `json:"event_id"`
		Delegation    string `json:"delegation_item_id"`
		Content       []struct{ Type, Text string }
	}
	err := voicelab.DecodeStrictly(message, &event)
	var text string
	if len(event.Content) == 1 && event.Content[0].Type == "input_text" {
		text = event.Content[0].Text
	}
	// Without a channel the text would count as the user's.
	valid := err == nil && text != "" && len(text) <= maxAppend && (event.Channel == "speakable" || event.Channel == "commentary")
	switch record := &s.Line.Record; {
	case err == nil && event.Type == "session.close":
		s.end("client_request")
	case valid && event.Type == "delegation.context.append" && s.delegations[event.Delegation]:
		s.Line.Result(event.Delegation, text)
		s.Send(object{"type": "delegation.context.appended", "delegation_item_id": event.Delegation})
	case valid && event.Type == "session.context.append" && event.Delegation == "":
		if event.Channel == "speakable" {
			record.Announcements = append(record.Announcements, text)
		} else {
			record.Context = append(record.Context, text)
		}
		if s.speaking != "" {
			record.Cancels++
			s.stopSpeaking()
		}
		s.Send(object{"type": "session.context.appended"})
	default:
		s.server.Violation("the service would refuse %.200s", message)
		s.complain("invalid_value")
	}
}

func (s *session) sendTurn(kind, role, turn string) {
	s.Send(object{"type": kind, "turn": object{"id": turn, "role": role, "transcript": s.texts[turn]}})
}

// sendWords adds text to a turn. The turn is announced only after its first fragment, and fragments name none.
func (s *session) sendWords(kind, role, turn, text string) {
	s.Send(object{"type": kind + ".added", "item": object{"id": s.Line.NewID("item"), "type": kind, "text": text}})
	first := s.texts[turn] == ""
	s.texts[turn] += text
	if first {
		s.sendTurn("turn.created", role, turn)
	} else {
		s.Send(object{"type": "turn.delta", "turn_id": turn, "delta": text})
	}
}

func (s *session) stopSpeaking() {
	if turn := s.speaking; turn != "" {
		s.Clear()
		s.speaking, s.cut[turn] = "", true
		s.Send(object{"type": "output_audio_buffer.cleared"})
		s.sendTurn("turn.done", "assistant", turn)
	}
}

// SpeechStarted has no event of its own.
func (s *session) SpeechStarted(turn string) {
	s.userTurn = turn
	s.stopSpeaking()
}

func (*session) SpeechStopped(string) {}

// Transcribe cannot say that recognition failed.
func (s *session) Transcribe(turn, text string, stage voicelab.Stage) {
	if stage == voicelab.Failed {
		return
	}
	if added := strings.TrimPrefix(" "+text, s.texts[turn]); added != "" {
		s.sendWords("input_transcript", "user", turn, added)
	}
	if stage == voicelab.Final {
		s.sendTurn("turn.done", "user", turn)
	}
}

func (s *session) BeginReply() string { return s.Line.NewID("turn") }

// Say sends the words as their sound begins.
func (s *session) Say(reply, text string, pcm []int16) {
	if s.cut[reply] {
		s.Play(pcm[:min(len(pcm), rtclab.InFlight)])
		return
	}
	s.speaking = reply
	if text != "" {
		s.Then(func() { s.sendWords("output_transcript", "assistant", reply, text) })
	}
	s.Play(pcm)
}

func (s *session) CallTools(_ string, calls []providers.ToolCall) {
	for _, call := range calls {
		s.delegations[call.ID] = true
		item := object{"id": call.ID, "type": "delegation", "target": "client", "user_bidi_turn_id": s.userTurn}
		if len(call.Arguments) > 0 {
			item["content"] = []object{{"type": "input_text", "text": string(call.Arguments)}}
		}
		s.Send(object{"type": "delegation.created", "item": item})
	}
}

func (s *session) FinishReply(reply string, cancelled bool, usage protocol.Usage) {
	s.seconds += usage.AudioSeconds
	s.Send(object{"type": "session.usage.updated", "usage": object{"audio_duration_ms": s.seconds * 1000}})
	switch {
	case s.speaking != reply:
	case cancelled:
		s.stopSpeaking()
	default:
		s.Then(func() {
			s.sendTurn("turn.done", "assistant", reply)
			if s.speaking == reply {
				s.speaking = ""
			}
		})
	}
}

func (s *session) Break(fault voicelab.Fault) {
	switch fault {
	case voicelab.OutOfQuota:
		s.complain("usage_limit_reached")
	case voicelab.Expired:
		s.end("expired")
	default:
		s.Fail(fault)
	}
}
