package openailab

import (
	"strings"

	"earshot/test/testkit/voicelab"
)

// turnState is how far a turn's transcript has been sent.
type turnState struct {
	item string
	text string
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
}

func (s *session) commit(envelope) {
	switch {
	case s.localAI && s.setup.DetectTurns:
		s.refuse("not_implemented", "a commit while the server detects turns")
	case len(s.line.Uncommitted()) < s.server.Dialect.InputRate/10:
		s.complain("input_audio_buffer_commit_empty", "the buffer holds less than 100 ms")
	default:
		s.committed(s.line.Commit())
		if s.localAI {
			s.prompt()
		}
	}
}

func (s *session) clear(envelope) {
	s.line.Discard()
	s.emit("input_audio_buffer.cleared")
}

func (s *session) committed(turn string) {
	s.heard[turn], s.promptDue = &turnState{item: turn}, true
	s.emit("input_audio_buffer.committed", object{"item_id": turn})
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
	if s.active != nil && !s.qwen {
		s.end(s.active, "cancelled", object{"type": "cancelled", "reason": "turn_detected"})
	}
}

func (s *session) SpeechStopped(turn string) {
	s.speechEvent("input_audio_buffer.speech_stopped", turn, "audio_end_ms")
	s.committed(turn)
	s.prompt()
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
	case stage == voicelab.Failed:
		s.emit(prefix+"failed", where, object{"error": object{"type": "transcription_error", "code": "audio_unintelligible", "message": voicelab.ErrorText}})
	case stage == voicelab.Final:
		s.emit(prefix+"completed", where, object{"transcript": text, "usage": object{"type": "tokens", "input_tokens": 0, "output_tokens": 0, "total_tokens": 0}})
	case s.xai:
		s.emit(prefix+"updated", where, object{"transcript": text})
	case s.qwen:
		s.emit(prefix+"delta", where, object{"text": state.text, "stash": strings.TrimPrefix(text, state.text)})
	default:
		s.emit(prefix+"delta", where, object{"delta": strings.TrimPrefix(text, state.text)})
	}
	state.text = text
}
