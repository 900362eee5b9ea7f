package doubaolab

import (
	"slices"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

const (
	chunk         = outputRate / 5
	transcription = "conversation.item.input_audio_transcription."
)

// object keeps the server's events apart from the adapter's types, and as they look on the wire.
type object = map[string]any

// SpeechStarted opens a transcript item, and ends any reply without a word.
func (s *Session) SpeechStarted(turn string) {
	s.Send(object{"type": transcription + "started", "item_id": turn})
	s.cut[s.reply] = true
	for id := range s.calls {
		s.calls[id] = false
	}
}

// SpeechStopped has no event.
func (*Session) SpeechStopped(string) {}

// Transcribe sends the whole line each time.
func (s *Session) Transcribe(turn, text string, stage voicelab.Stage) {
	switch stage {
	case voicelab.Interim:
		s.Send(object{"type": transcription + "delta", "item_id": turn, "delta": text})
	case voicelab.Final:
		s.Send(object{"type": transcription + "completed", "item_id": turn, "text": text})
	case voicelab.Failed:
		s.Send(object{"type": transcription + "failed", "item_id": turn})
	}
}

// BeginReply has no event.
func (s *Session) BeginReply() string {
	s.reply = s.line.NewID("reply")
	return s.reply
}

func (s *Session) respond(reply, kind string, event object) {
	event["type"] = "response." + kind
	if kind != "function_call_arguments.done" {
		event["response_id"] = reply
	}
	if s.needsAudio && !s.cut[reply] {
		s.withheld = append(s.withheld, event)
	} else {
		s.Send(event)
	}
}

// Say sends the text first. An announcement has none.
func (s *Session) Say(reply, text string, pcm []int16) {
	kind := "default"
	if s.announcement {
		kind = "chat_tts_text"
	} else if text != "" {
		s.respond(reply, "output_text.delta", object{"delta": text})
	}
	if !s.started[reply] {
		s.started[reply] = true
		s.respond(reply, "output_audio.started", object{"tts_type": kind})
	}
	for piece := range slices.Chunk(pcm, chunk) {
		s.respond(reply, "output_audio.delta", object{"delta": voicelab.Bytes(piece)})
	}
}

// CallTools sends one batch, which does not say what reply it is from.
func (s *Session) CallTools(reply string, calls []providers.ToolCall) {
	var items []object
	for _, call := range calls {
		_, repeated := s.calls[call.ID]
		s.calls[call.ID] = !s.cut[reply] && !repeated
		items = append(items, object{"call_id": call.ID, "name": call.Name, "arguments": string(call.Arguments)})
	}
	s.respond(reply, "function_call_arguments.done", object{"items": items})
}

// FinishReply bills in response.done.
func (s *Session) FinishReply(reply string, cancelled bool, usage protocol.Usage) {
	s.announcement = false
	if cancelled {
		s.respond(reply, "canceled", object{})
	} else if s.started[reply] && !s.cut[reply] {
		s.respond(reply, "output_audio.done", object{})
	}
	s.respond(reply, "done", object{"response": object{"usage": object{"input_tokens": usage.InputTokens, "output_tokens": usage.OutputTokens}}})
}
