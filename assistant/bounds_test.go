package assistant

import (
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestTheDraftsLimitCountsCharactersAndAWaitingSend(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		full := strings.Repeat("长", draft.Limit)
		r.set(full)
		must.Equal(t, r.set(strings.Repeat("x", draft.Limit+1)), notices.DraftTooLong) // although it has fewer bytes
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpSay, Text: full + full}), notices.DraftTooLong)
		r.want(full, protocol.SendIdle, notices.DraftTooLong)

		a.tell(agents.TurnStarted, "")
		r.set(strings.Repeat("x", draft.Limit-len("\n\nab")))
		r.op(protocol.OpDraftSend)
		must.Equal(t, r.set("abc"), notices.DraftTooLong)
		must.Equal(t, r.set("ab"), "")
		r.op(protocol.OpDraftCancel)
		must.Equal(t, len(r.Snapshot().Draft.Text), draft.Limit)
	})
}

func TestUndoBringsBackWhatWasClearedBehindAWaitingSend(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.tell(agents.TurnStarted, "")
		r.set("First.")
		r.op(protocol.OpDraftSend)
		r.set("Second.")
		r.op(protocol.OpDraftClear)
		r.op(protocol.OpDraftUndo)
		r.want("Second.", protocol.SendQueued, notices.SendWaiting)
	})
}

func TestAModelCannotEraseADeadSessionsDraft(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.set("Fix it.")
		r.op(protocol.OpCallStart)
		a.exit()
		r.tool(update, `{"draft":""}`)
		r.want("Fix it.", protocol.SendIdle, notices.AgentGone)
	})
}

func TestAQuestionBeyondTheLimitsIsAnsweredInTheAgent(t *testing.T) {
	options := func(count int) agents.Part { return agents.Part{Options: slices.Repeat([]string{"a"}, count)} }
	worded := func(size int) agents.Part {
		return agents.Part{Text: strings.Repeat("x", size-1), Options: []string{"a"}}
	}
	for _, c := range []struct {
		part  agents.Part
		shown bool
	}{{options(agents.QuestionEntries - 1), true}, {options(agents.QuestionEntries), false}, {worded(agents.QuestionBytes), true}, {worded(agents.QuestionBytes + 1), false}} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			a.ask(c.part)
			r.want("", protocol.SendIdle, notices.AgentQuestion)
			must.Equal(t, r.Snapshot().Question != nil, c.shown)
			must.Equal(t, strings.Contains(r.Snapshot().Notice.Text, "Answer it in the agent."), !c.shown)
		})
	}
}

func TestOpenRequestsAreBounded(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		for range openRequests + 1 {
			a.tell(agents.UserInputRequired, "Run it?")
		}
		must.Equal(t, len(r.alerts), openRequests)
	})
}

func TestTurnsThatComeAndGoDuringASendAreReportedAfterIt(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(10*time.Second, nil)
		r.set("Fix it.")
		r.op(protocol.OpDraftSend)
		for range 100 {
			a.tell(agents.TurnStarted, "")
			a.tell(agents.TurnCompleted, "")
		}
		must.Equal(t, r.alerts, nil)
		r.wait(10 * time.Second)
		r.want("", protocol.SendIdle, notices.AgentDone)
		must.Equal(t, r.Snapshot().Session.State, protocol.SessionIdle)
	})
}
