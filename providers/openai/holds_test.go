package openai

import (
	"fmt"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
)

func (s *script) speech(stage, item string) {
	s.server("input_audio_buffer."+stage, fmt.Sprintf(`"item_id":%q`, item))
}

func (s *script) talk(id string) { s.ok(s.conn.BeginHold(id), s.conn.SendAudio(loud(time.Second))) }

func interim(utterance, text string) providers.Transcript {
	return providers.Transcript{Utterance: utterance, Text: text}
}

func TestXAIReportsSpeechInAHoldAndStillNeedsItsCommit(t *testing.T) {
	play(t, xAI, protocol.ModeHold, func(s *script) {
		s.talk("first")
		s.speech("speech_started", "i1")
		s.transcribe("i1", "Send it.")
		s.ok(s.conn.EndHold())
		s.speech("speech_stopped", "i1")
		s.speech("committed", "i1")
		time.Sleep(2 * time.Second)
		s.transcribe("i1", "Send it tomorrow.")
		s.expect(interim("first", "Send it."), final("first", "Send it tomorrow."))
		time.Sleep(time.Minute)
		s.expectSent("1s", commit) // it replies unasked
	})
}

func TestABacklogOfHoldsKeepsItsOrderOnXAI(t *testing.T) {
	play(t, xAI, protocol.ModeHold, func(s *script) {
		for _, id := range []string{"first", "second"} {
			s.talk(id)
			s.ok(s.conn.EndHold())
		}
		for _, item := range []string{"i1", "i2"} {
			s.speech("speech_started", item)
			s.speech("committed", item)
			s.transcribe(item, "words of "+item)
		}
		s.expect(final("first", "words of i1"), final("second", "words of i2"))
	})
}

func TestXAIMayCompleteOneItemSeveralTimes(t *testing.T) {
	play(t, xAI, protocol.ModeHandsFree, func(s *script) {
		s.speech("speech_started", "i1")
		s.speech("speech_stopped", "i1")
		s.transcribe("i1", "Send it.")
		time.Sleep(lastPartWait / 2)
		s.transcribe("i1", "Send it to the logger.")
		time.Sleep(lastPartWait)
		s.expect(providers.SpeechStarted{Utterance: "speech-1"}, providers.SpeechStopped{Utterance: "speech-1"},
			interim("speech-1", "Send it."), interim("speech-1", "Send it to the logger."), final("speech-1", "Send it to the logger."))

		s.transcribe("i1", "Send it to the logger.")
		s.transcribe("i1", "Send it to the logger, not the console.")
		time.Sleep(lastPartWait)
		s.expect(providers.SpeechStarted{Utterance: "speech-2", Late: true}, interim("speech-2", "not the console."),
			providers.Transcript{Utterance: "speech-2", Text: "not the console.", Final: true, Unsure: true})
	})
}

// Hugging Face's speech-to-speech 1.1.0 ignores a commit, and ends a turn at a pause.
func TestAHoldThatTheServerSplitsIsOneUtterance(t *testing.T) {
	play(t, unlisted, protocol.ModeHold, func(s *script) {
		s.talk("first")
		s.speech("speech_started", "i1")
		s.transcribe("i1", "Send it")
		s.speech("speech_started", "i2")
		s.ok(s.conn.EndHold())
		time.Sleep(24 * time.Second) // a recogniser on a busy processor
		s.begin("r1")
		s.speech("speech_stopped", "i2")
		s.speech("committed", "i2")
		s.transcribe("i2", "tomorrow.")
		time.Sleep(lastPartWait)
		s.expect(interim("first", "Send it"), interim("first", "Send it tomorrow."), final("first", "Send it tomorrow."))
		s.end("r1", "completed")
		time.Sleep(time.Minute)
		s.expectSent("1s", commit, closingSilence.String())
	})
}

func TestAServerThatHadEndedTheHoldAlready(t *testing.T) {
	for name, answer := range map[string]func(*script){
		"refuses the commit": func(s *script) { s.refuse("input_audio_buffer_commit_empty") },
		"ignores it":         func(*script) {},
		"commits the rest": func(s *script) {
			s.speech("committed", "i2")
			s.transcribe("i2", "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, unlisted, protocol.ModeHold, func(s *script) {
				s.talk("first")
				for _, stage := range []string{"speech_started", "speech_stopped", "committed"} {
					s.speech(stage, "i1")
				}
				s.transcribe("i1", "fix it")
				s.end("r1", "completed")
				s.ok(s.conn.EndHold())
				answer(s)
				time.Sleep(time.Minute)
				s.expectSent("1s", commit, closingSilence.String()) // and no second reply
				s.expectFinals(final("first", "fix it"))
			})
		})
	}
}

func TestAHoldThatTheServerLosesEndsUnsure(t *testing.T) {
	lost := providers.Transcript{Utterance: "first", Final: true, Unsure: true}
	play(t, speechToSpeech, protocol.ModeHold, func(s *script) {
		s.talk("first")
		s.ok(s.conn.EndHold())
		time.Sleep(firstPartWait + time.Second)
		s.expect(lost)
	})
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.talk("first")
		s.ok(s.conn.EndHold())
		s.refuse("input_audio_buffer_commit_empty")
		s.expect(lost)
	})
}

func TestAServerWithItsOwnRecogniserIsAskedOnlyIfItDoesNotReply(t *testing.T) {
	for unasked, want := range map[bool][]string{true: {"1s", commit}, false: {"1s", commit, create}} {
		play(t, vendor{ownRecogniser: true}, protocol.ModeHold, func(s *script) {
			s.hold("first", "i1")
			s.transcribe("another id", "fix it")
			s.expect(final("first", "fix it"))
			if unasked {
				s.end("r1", "completed")
			}
			time.Sleep(unaskedWait)
			s.expectSent(want...)
		})
	}
}
