package openailab

import (
	"cmp"
	"strings"

	"earshot/test/testkit/voicelab"
)

// turnState is how far a turn's transcript has been sent.
type turnState struct {
	item      string
	text      string
	responses int // how many had begun when it was committed
}

func (s *session) appendAudio(event struct {
	envelope
	Audio []byte `json:"audio"`
}) {
	pcm, ok := voicelab.Samples(event.Audio)
	if !ok || len(pcm) == 0 || len(event.Audio) > 15<<20 {
		s.refuse("invalid_value", "an append of %d bytes", len(event.Audio))
		return
	}
	s.line.Hear(pcm)
	if s.xai && !s.setup.DetectTurns && s.noticed == "" && voicelab.RMS(pcm) > 400 {
		s.SpeechStarted(s.line.NewID("item"))
	}
}

func (s *session) commit(envelope) {
	switch {
	case s.localAI && s.setup.DetectTurns:
		s.refuse("not_implemented", "a commit while the server detects turns")
	case len(s.line.Uncommitted()) < s.server.Dialect.InputRate/10:
		s.complain("input_audio_buffer_commit_empty", "the buffer holds less than 100 ms")
	case s.noticed != "":
		s.SpeechStopped(s.line.Commit())
	default:
		s.committed(s.line.Commit())
		if s.localAI {
			s.prompt()
		}
	}
}

func (s *session) clear(envelope) {
	s.line.Discard()
	s.noticed = ""
	s.emit("input_audio_buffer.cleared")
}

func (s *session) committed(turn string) {
	item := cmp.Or(s.noticed, turn)
	s.heard[turn], s.promptDue, s.noticed = &turnState{item: item, responses: len(s.responses)}, !s.xai, ""
	s.emit("input_audio_buffer.committed", object{"item_id": item, "previous_item_id": s.lastItem})
	if !s.xai {
		heard := s.item(item, "message", object{"status": "completed", "role": "user", "content": []object{{"type": "input_audio", "transcript": nil}}})
		s.itemAdded(heard)
		s.itemDone(heard)
	}
	if s.localAI {
		s.heard[turn].item = s.line.NewID("item")
	}
}

func (s *session) speechEvent(kind, turn, clock string) {
	if s.localAI {
		turn = ""
	}
	s.emit(kind, object{"item_id": turn, clock: len(s.line.Record.Audio) * 1000 / s.server.Dialect.InputRate})
}

func (s *session) SpeechStarted(turn string) {
	s.speechEvent("input_audio_buffer.speech_started", turn, "audio_start_ms")
	if s.xai {
		s.noticed = turn
		s.itemAdded(s.item(turn, "message", object{"status": "in_progress", "role": "user", "content": []object{{"type": "input_audio", "transcript": ""}}}))
	}
	if s.active != nil && !s.qwen {
		s.end(s.active, "cancelled", object{"type": "cancelled", "reason": "turn_detected"})
	}
}

func (s *session) SpeechStopped(turn string) {
	s.speechEvent("input_audio_buffer.speech_stopped", cmp.Or(s.noticed, turn), "audio_end_ms")
	s.committed(turn)
	if !s.xai {
		s.prompt()
	}
}

func (s *session) Transcribe(turn, text string, stage voicelab.Stage) {
	if !s.transcribes {
		return
	}
	const prefix = "conversation.item.input_audio_transcription."
	state := s.heard[turn]
	where := object{"item_id": state.item, "content_index": 0}
	switch {
	case stage == voicelab.Failed && s.localAI:
		s.complain("transcription_failed", voicelab.ErrorText)
	case stage == voicelab.Failed, s.undeployed:
		code := map[bool]string{false: "audio_unintelligible", true: "DeploymentNotFound"}[s.undeployed]
		s.emit(prefix+"failed", where, object{"error": object{"type": "server_error", "code": code, "message": voicelab.ErrorText, "param": nil}})
	case stage == voicelab.Final && s.xai:
		s.emit(prefix+"completed", where, object{"transcript": text, "status": "completed"})
		if len(s.responses) == state.responses {
			s.prompt()
		}
	case stage == voicelab.Final && (s.transcriber == "gpt-realtime-whisper" || s.betaNames):
		s.emit(prefix+"completed", where, object{"transcript": text, "usage": object{"type": "duration", "seconds": 0}})
	case stage == voicelab.Final:
		s.emit(prefix+"completed", where, object{"transcript": text, "usage": object{
			"type": "tokens", "input_tokens": 0, "output_tokens": 0, "total_tokens": 0, "input_token_details": object{"text_tokens": 0, "audio_tokens": 0},
		}})
	case s.xai:
		s.emit(prefix+"updated", where, object{"transcript": text})
		s.emit(prefix+"completed", where, object{"transcript": text, "status": "in_progress"})
	case s.qwen:
		s.emit(prefix+"delta", where, object{"text": state.text, "stash": strings.TrimPrefix(text, state.text)})
	default:
		s.emit(prefix+"delta", where, object{"delta": strings.TrimPrefix(text, state.text)})
	}
	state.text = text
}
