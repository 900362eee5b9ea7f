package call

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
)

func (r *rig) played() time.Duration {
	return time.Duration(len(r.speaker.Sound())) * time.Second / 24000
}

func TestAnInterruptionTruncatesAtWhatWasHeard(t *testing.T) {
	for name, interrupt := range map[string]func(*rig){
		"talk key": func(r *rig) { r.do(r.call.Press) },
		"speech":   func(r *rig) { r.emit(providers.SpeechStarted{Utterance: "u"}) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, exact, func(r *rig) {
				r.begin(protocol.ModeHandsFree)
				r.emit(reply("a", time.Minute))
				r.wait(2 * time.Second)
				interrupt(r)
				r.emit(reply("a", time.Second)) // was already on its way
				r.wait(2 * time.Second)
				must.Near(r.t, r.played(), 2*time.Second, 40*time.Millisecond)
				heard := r.seen().Interrupts[0]
				must.Equal(r.t, heard.Item, "a")
				must.Near(r.t, heard.Played, r.played(), 40*time.Millisecond)
			})
		})
	}
}

func TestSpeechReportedLateLeavesItsOwnAnswerPlaying(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHandsFree)
		r.emit(reply("a", time.Second), providers.SpeechStarted{Utterance: "u", Late: true})
		r.wait(2 * time.Second)
		must.Near(r.t, r.played(), time.Second, 10*time.Millisecond)
	})
}

func counting(name string, runs *int) Action {
	return Action{
		Tool: providers.Tool{Name: name, Parameters: &providers.Schema{Required: []string{"text"}}},
		Run: func(_ json.RawMessage, done func(providers.Outcome)) {
			*runs++
			done(providers.Outcome{OK: true, Status: "OK"})
		},
	}
}

func toolCall(id, name, arguments string) providers.ToolCall {
	return providers.ToolCall{ID: id, Name: name, Arguments: json.RawMessage(arguments)}
}

func batchOf(calls ...providers.ToolCall) providers.ToolCalls {
	return providers.ToolCalls{Calls: calls}
}

func (r *rig) statuses() (statuses []string) {
	for _, result := range r.seen().Results {
		statuses = append(statuses, result.ID+" "+result.Output.Status)
	}
	return statuses
}

func TestNoReplyPlaysAndNoActionRunsUntilTheKeyIsUp(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		runs := 0
		r.begin(protocol.ModeHold, counting("act", &runs))
		r.do(r.call.Press)
		r.emit(reply("stale", time.Second), batchOf(toolCall("1", "act", `{"text":""}`)),
			providers.Interrupted{}, providers.ToolCallsWithdrawn{IDs: []string{"1"}},
			reply("a", 500*time.Millisecond), batchOf(toolCall("2", "act", `{"text":""}`)))
		r.wait(2 * time.Second)
		must.Equal(r.t, r.played(), 0)
		must.Equal(r.t, runs, 0)
		r.do(r.call.Release)
		r.wait(2 * time.Second)
		must.Near(r.t, r.played(), 500*time.Millisecond, 10*time.Millisecond)
		must.Equal(r.t, r.statuses(), []string{"2 OK"})
	})
}

func TestTheToolLoopValidatesAndRunsEachCallOnce(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		runs := 0
		r.begin(protocol.ModeHold, counting("act", &runs))
		good := toolCall("good", "act", `{"text":"x"}`)
		r.emit(batchOf(good, good,
			toolCall("unknown", "run_shell", `{}`), toolCall("broken", "act", `{"text":`), toolCall("list", "act", `[]`),
			toolCall("missing", "act", ``), toolCall("null", "act", `{"text":null}`),
			toolCall("huge", "act", `{"text":"`+strings.Repeat("x", argumentBytes)+`"}`)),
			batchOf(good))
		must.Equal(r.t, runs, 1)
		must.Equal(r.t, r.seen().Batches, 1)
		must.Equal(r.t, r.statuses(), []string{
			"good OK", "unknown ACTION_REFUSED", "broken ACTION_INVALID", "list ACTION_INVALID",
			"missing ACTION_INVALID", "null ACTION_INVALID", "huge ACTION_INVALID",
		})
		must.Equal(r.t, len(r.notices), 6)
	})
}

func TestAVoiceOnlyCallRefusesEverything(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		must.Equal(r.t, len(r.provider.Last().Setup.Tools), 0)
		r.emit(batchOf(toolCall("1", "submit_to_agent", `{}`)), providers.Delegation{ID: "2", Text: "do it"})
		must.Equal(r.t, r.statuses(), []string{"1 ACTION_REFUSED", "2 ACTION_REFUSED"})
	})
}

func TestTheTranscriptIsBoundedAndEndsWithItsCall(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		for _, word := range []string{"old ", "mid ", "new "} {
			r.emit(providers.ReplyText{Reply: word, Text: strings.Repeat(word, transcriptBytes/10)}, providers.ReplyDone{Reply: word})
		}
		said := r.call.Discussion()
		must.Equal(r.t, []bool{strings.Contains(said, "old"), strings.Contains(said, "mid")}, []bool{false, true})
		r.do(func() { r.call.End(notices.None) })
		must.Equal(r.t, r.call.Discussion(), "")
	})
}
