package geminilab

import (
	"slices"
	"strings"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

const chunk = outputRate / 5

// object keeps the server's messages apart from the adapter's types, and as they look on the wire.
type object = map[string]any

// generation is the model's side of one connection.
type generation struct {
	reply       string // the one whose turn is open
	finished    bool   // the test has ended it
	interrupted bool
	playsUntil  time.Time
	calls       map[string]string // every call's tool, by id
	unanswered  []string
	used        protocol.Usage // by the open turn
	thought     bool
}

func (s *Session) content(body object) { s.Send(object{"serverContent": body}) }

// SpeechStarted barges in. The client is told nothing else.
func (s *Session) SpeechStarted(string) { s.bargeIn() }

// SpeechStopped has no message.
func (*Session) SpeechStopped(string) {}

// Transcribe sends what is new, word by word.
func (s *Session) Transcribe(turn, text string, stage voicelab.Stage) {
	if stage == voicelab.Failed || s.setup.InputAudioTranscription == nil {
		return
	}
	for rest := strings.TrimPrefix(text, s.said[turn]); rest != ""; {
		end := strings.IndexByte(rest[1:], ' ') + 1
		if end == 0 {
			end = len(rest)
		}
		s.content(object{"inputTranscription": object{"text": rest[:end]}})
		rest = rest[end:]
	}
	s.said[turn] = text
}

// BeginReply continues the open turn after blocking calls, and otherwise completes it.
func (s *Session) BeginReply() string {
	if s.interrupted || len(s.unanswered) == 0 && !s.playsUntil.IsZero() {
		s.completeTurn()
	}
	s.reply, s.finished = s.line.NewID("reply"), false
	return s.reply
}

// Say sends nothing once the reply's turn is complete, because it would then be part of the next.
func (s *Session) Say(reply, text string, pcm []int16) {
	if reply != s.reply {
		return
	}
	for piece := range slices.Chunk(pcm, chunk) {
		sound := object{"inlineData": object{"mimeType": "audio/pcm;rate=24000", "data": voicelab.Bytes(piece)}}
		s.content(object{"modelTurn": object{"parts": []object{sound}}})
	}
	s.playsUntil = time.Now().Add(max(0, time.Until(s.playsUntil)) + time.Duration(len(pcm))*time.Second/outputRate)
	if text != "" && s.setup.OutputAudioTranscription != nil {
		s.content(object{"outputTranscription": object{"text": text}})
	}
}

// Think sends a thought of the model's, which is not for the user.
func (s *Session) Think(text string) {
	s.thought = true
	s.content(object{"modelTurn": object{"parts": []object{{"text": text, "thought": true}}}})
}

// CallTools sends one batch.
func (s *Session) CallTools(reply string, calls []providers.ToolCall) {
	if reply != s.reply {
		return
	}
	if s.calls == nil {
		s.calls = map[string]string{}
	}
	var batch []object
	for _, call := range calls {
		batch = append(batch, object{"id": call.ID, "name": call.Name, "args": call.Arguments})
		s.calls[call.ID] = call.Name
		s.unanswered = append(s.unanswered, call.ID)
	}
	s.Send(object{"toolCall": object{"functionCalls": batch}})
	if s.setup.Resumption != nil {
		s.Send(object{"sessionResumptionUpdate": object{}})
	}
}

func (s *Session) answered(id string) {
	s.unanswered = slices.DeleteFunc(s.unanswered, func(other string) bool { return other == id })
}

// FinishReply leaves the turn open while its audio would play, or while blocking calls await their results.
func (s *Session) FinishReply(reply string, cancelled bool, usage protocol.Usage) {
	s.used.InputTokens += usage.InputTokens
	s.used.OutputTokens += usage.OutputTokens
	if reply != s.reply {
		return
	}
	s.finished = true
	switch {
	case s.interrupted:
		s.completeTurn()
	case cancelled:
		s.bargeIn()
	case len(s.unanswered) == 0 || !s.setup.blocks():
		s.content(object{"generationComplete": true})
		s.line.After(time.Until(s.playsUntil), func() {
			if s.reply == reply {
				s.completeTurn()
			}
		})
	}
}

// bargeIn cuts the open turn off. One that the test is still playing is completed when the test ends it.
func (s *Session) bargeIn() {
	if s.reply == "" || s.interrupted {
		return
	}
	s.interrupted = true
	s.CutOff++
	if len(s.unanswered) > 0 {
		s.Send(object{"toolCallCancellation": object{"ids": s.unanswered}})
		s.unanswered = nil
	}
	s.content(object{"interrupted": true})
	if s.finished {
		s.completeTurn()
	}
}

func (s *Session) completeTurn() {
	body := object{"turnComplete": true}
	if models[s.setup.Model].thinks {
		body["interactionStatus"] = "IDLE"
		if len(s.unanswered) > 0 {
			body["interactionStatus"] = "IN_PROGRESS"
		}
	}
	message := object{"serverContent": body}
	if in, out := s.used.InputTokens, s.used.OutputTokens; in+out > 0 {
		usage := object{
			"promptTokenCount": in, "promptTokensDetails": []object{{"modality": "TEXT", "tokenCount": in}},
			"responseTokenCount": out, "responseTokensDetails": []object{{"modality": "AUDIO", "tokenCount": out}}, "totalTokenCount": in + out,
		}
		if s.thought {
			usage["thoughtsTokenCount"] = 1
		}
		message["usageMetadata"] = usage
	}
	s.Send(message)
	s.reply, s.interrupted, s.playsUntil, s.used, s.thought = "", false, time.Time{}, protocol.Usage{}, false
}
