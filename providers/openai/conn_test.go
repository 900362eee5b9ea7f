package openai

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
)

const (
	commit     = "input_audio_buffer.commit"
	create     = "response.create"
	submitItem = `{"type":"function_call","call_id":"c1","name":"submit","arguments":"{}"}`
)

var submitted = providers.ToolCalls{Calls: []providers.ToolCall{{ID: "c1", Name: "submit", Arguments: []byte("{}")}}}

func TestTranscriptsAreMatchedByItem(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.hold("first", "i1")
		s.hold("second", "i2")
		s.transcribe("i2", "send it")
		s.transcribe("i1", "fix it")
		s.transcribe("i1", "again")
		s.expect(final("second", "send it"), final("first", "fix it"))
	})
}

func TestUnfinishedRecognitionKeepsTheWordsSoFar(t *testing.T) {
	for name, ending := range map[string]func(*script){
		"failed":  func(s *script) { s.server(transcriptEvent+"failed", `"item_id":"i1"`) },
		"overdue": func(s *script) { time.Sleep(s.conn.Deadlines.Transcript + time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, openAI, protocol.ModeHold, func(s *script) {
				s.hold("first", "i1")
				s.server(transcriptEvent+"delta", `"item_id":"i1","delta":"send it"`)
				s.expect(providers.Transcript{Utterance: "first", Text: "send it"})
				ending(s)
				s.transcribe("i1", "send it later")
				s.expect(providers.Transcript{Utterance: "first", Text: "send it", Final: true, Unsure: true})
			})
		})
	}
}

func TestALateCommitIsNotTheNextHolds(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.ok(s.conn.BeginHold("first"), s.conn.SendAudio(loud(time.Second)), s.conn.EndHold())
		time.Sleep(time.Minute)
		s.hold("second", "i1")
		s.server("input_audio_buffer.committed", `"item_id":"i2"`)
		s.transcribe("i1", "send it")
		s.transcribe("i2", "wait")
		s.expect(providers.Transcript{Utterance: "first", Final: true, Unsure: true}, final("second", "wait"))
	})
}

func TestThePromptReadBackIsNotSpeech(t *testing.T) {
	play(t, vendor{transcriber: "whisper-1"}, protocol.ModeHold, func(s *script) {
		s.hold("first", "i1")
		s.transcribe("i1", "Vocabulary: bbolt.")
		s.expect(final("first", ""))
	})
}

func TestAudioLeavesOnlyWhileTheUserMeansIt(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.ok(s.conn.SendAudio(loud(time.Second)))
		s.expectSent()
	})
	play(t, openAI, protocol.ModeHandsFree, func(s *script) {
		s.ok(s.conn.SendAudio(loud(time.Second)), s.conn.SetMuted(true), s.conn.SendAudio(loud(2*time.Second)))
		s.expectSent("1s", closingSilence.String())
	})
}

func TestOnlyACompletedResponseCallsTools(t *testing.T) {
	done := providers.ReplyDone{Reply: "r1"}
	for status, want := range map[string][]providers.Event{
		"completed":  {submitted, done},
		"cancelled":  {providers.Interrupted{}, done},
		"incomplete": {done},
		"failed":     {done},
	} {
		play(t, openAI, protocol.ModeHold, func(s *script) {
			s.server("response.function_call_arguments.done", `"response_id":"r1","call_id":"c1","name":"submit","arguments":"{}"`)
			s.server("response.output_item.done", `"response_id":"r1","item":`+submitItem)
			s.expect()
			s.end("r1", status, submitItem)
			s.expect(want...)
		})
	}
}

func TestARepeatedCallIsReportedOnce(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.end("r1", "completed", submitItem)
		s.end("r1", "completed", submitItem)
		s.end("r2", "completed", submitItem)
		s.expect(submitted, providers.ReplyDone{Reply: "r1"}, providers.ReplyDone{Reply: "r2"})
	})
}

func TestACallThatOutrunsItsCancelIsRefused(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.begin("r1")
		s.ok(s.conn.Interrupt(providers.Heard{}))
		s.end("r1", "completed", submitItem)
		s.refuse("response_cancel_not_active")
		s.expect(providers.ReplyDone{Reply: "r1"})
		s.expectSent("response.cancel", "c1 item")
	})
}

func TestAReplyInterruptedBeforeItBeginsIsCancelled(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.ok(s.conn.SendText("hello"), s.conn.Interrupt(providers.Heard{}))
		s.begin("r1")
		s.server("response.output_audio_transcript.delta", `"response_id":"r1","delta":"Hi"`)
		s.expect(providers.ReplyDone{Reply: "r1"})
		s.expectSent("user item", create, "response.cancel")
	})
}

func TestASlowReactionToSpeechSparesItsAnswer(t *testing.T) {
	play(t, openAI, protocol.ModeHandsFree, func(s *script) {
		s.speak("r1", "a", time.Second)
		s.server("input_audio_buffer.speech_started", `"item_id":"i1"`)
		s.server("input_audio_buffer.speech_stopped", `"item_id":"i1"`)
		s.begin("r2")
		time.Sleep(2 * reactionTime)
		s.ok(s.conn.Interrupt(providers.Heard{Item: "a"}))
		s.expectSent("response.cancel", "truncate a 0s")
	})
}

func TestTruncation(t *testing.T) {
	for played, want := range map[time.Duration][]string{
		300 * time.Millisecond: {"truncate a 300ms", "truncate b 0s"},
		2 * time.Second:        {"truncate b 0s"}, // the server refuses a point beyond the end
	} {
		play(t, openAI, protocol.ModeHold, func(s *script) {
			s.speak("r1", "a", time.Second)
			s.speak("r1", "b", time.Second)
			s.end("r1", "completed")
			s.ok(s.conn.Interrupt(providers.Heard{Item: "a", Played: played}))
			s.expectSent(want...)
		})
	}
}

func TestOneResponseAtATime(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.begin("r1")
		s.ok(s.conn.Announce("Done."), s.conn.SendResults([]providers.ToolResult{{ID: "c1"}, {ID: "c2"}}))
		s.expectSent("c1 item", "c2 item")
		s.end("r1", "completed")
		s.expectSent(create)
		s.end("r2", "completed")
		s.expectSent("system item", create+" none")
	})
}

func TestARefusedRequestIsRepeated(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.ok(s.conn.SendText("hello"))
		s.refuse("conversation_already_has_active_response")
		s.expectSent("user item", create)
		s.end("r1", "completed")
		s.expectSent(create)
	})
}

func TestAFailedResponseIsTriedOnceMore(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.end("r1", "failed")
		s.expectSent(create)
		s.end("r2", "failed")
		must.Code(s, s.conn.Inform("late"), notices.LiveNetwork)
	})
}

func TestWhatEndsACall(t *testing.T) {
	for _, c := range []struct {
		kind, members string
		want          notices.Code
	}{
		{"error", `"error":{"code":"unheard_of"}`, ""},
		{"error", `"error":{"code":7,"message":null}`, ""},
		{"rate_limits.updated", `"delta":{},"item":[]`, ""},
		{"response.done", `"response":{"id":"r","status":"completed","status_details":"none"}`, ""},
		{"error", `"error":{"code":"account_deactivated"}`, notices.LiveAccessDenied},
		{"error", `"error":{"type":"session_limit_reached","code":null}`, notices.LiveRateLimited},
		{"error", `"error":{"code":"credit_balance_exhausted"}`, notices.LiveRateLimited},
		{"error", `"error":{"code":"project_spend_limit_exceeded"}`, notices.LiveRateLimited},
		{"error", `"error":{"code":"rate_limit_exceeded","message":"Try again in 2m10s."}`, notices.LiveRateLimited},
		{"error", `"error":{"type":"max_duration"}`, notices.LiveSessionExpired},
		{"error", `"error":{"code":"model_not_found"}`, notices.LiveModelRefused},
		{"error", `"error":{"code":"invalid_value","param":"session.audio.input.transcription.model"}`, notices.LiveRecogniserRefused},
		{transcriptEvent + "failed", `"item_id":"i","error":{"code":"model_not_found"}`, notices.LiveRecogniserRefused},
		{transcriptEvent + "failed", `"item_id":"i","error":{"code":"rate_limit_exceeded"}`, ""},
		{"response.audio.delta", `"response_id":"r","delta":"AA=="`, notices.LiveProtocolUnsupported},
		{"response.audio.delta", `"response_id":"r","delta":5`, notices.LiveProtocolUnsupported},
		{"response.created", fmt.Sprintf(`"response":{"id":%q}`, strings.Repeat("r", transport.MaxID+1)), notices.LiveProtocolUnsupported},
	} {
		play(t, openAI, protocol.ModeHold, func(s *script) {
			s.server(c.kind, c.members)
			if got := notices.CodeOf(s.conn.Inform("still there?")); got != c.want {
				t.Errorf("%s %.80s: code %q, want %q", c.kind, c.members, got, c.want)
			}
		})
	}
}

func (s *script) failForRate(response string) {
	s.server("response.done", fmt.Sprintf(`"response":{"id":%q,"status":"failed","status_details":{"error":{"code":"rate_limit_exceeded","message":"Too fast. Try again in 4.5s."}}}`, response))
}

func TestAPassingRateLimitIsWaitedOut(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.hold("first", "i1")
		s.expectSent("1s", commit, create)
		s.failForRate("r1")
		s.transcribe("i1", "fix it")
		s.expect(providers.Warning{Notice: notices.LiveWaiting.Notice()}, providers.ReplyDone{Reply: "r1"}, final("first", "fix it"))
		time.Sleep(4500 * time.Millisecond)
		s.expectSent()
		time.Sleep(rateMargin)
		s.expectSent(create)

		s.refuse("rate_limit_exceeded") // this time as the answer to the request
		time.Sleep(usualRateWait + rateMargin)
		s.expectSent(create)
		s.failForRate("r2")
		s.ok(s.conn.Inform("still there"))
		s.failForRate("r3")
		must.Code(s, s.conn.Inform("late"), notices.LiveRateLimited)
	})
}

func TestNewsThatHasWaitedTooLongIsNotSpoken(t *testing.T) {
	play(t, openAI, protocol.ModeHold, func(s *script) {
		s.begin("r1")
		s.ok(s.conn.Announce("Stale."))
		time.Sleep(16 * time.Second)
		s.ok(s.conn.Announce("Fresh."))
		s.end("r1", "completed")
		s.end("r2", "completed")
		s.expectSent("system item", create+" none")
		must.Contain(s, s.lastSystem, "Fresh.")
	})
}

func TestNewsNeitherReplacesContextNorIsLostBehindATool(t *testing.T) {
	play(t, speechToSpeech, protocol.ModeHold, func(s *script) {
		s.ok(s.conn.Inform("The draft is empty."), s.conn.Inform("A question is open."), s.conn.Announce("Done."))
		s.refuse("function_call_output_pending")
		s.expectSent("system item", "system item", create+" none")
		must.Contain(s, s.lastSystem, "The draft is empty.\nA question is open.")
		s.ok(s.conn.SendResults([]providers.ToolResult{{ID: "c1"}}))
		s.end("r1", "completed")
		s.expectSent("c1 item", create, create+" none")
	})
}
