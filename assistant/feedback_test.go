package assistant

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

var blue = [][][]string{{{"Blue"}}}

func TestAnsweringAQuestion(t *testing.T) {
	for name, c := range map[string]struct {
		reply func(*rig)
		want  [][][]string
	}{
		"label":    {func(r *rig) { r.hold("Blue.") }, blue},
		"position": {func(r *rig) { r.hold("The second one.") }, blue},
		"command":  {func(r *rig) { r.do(protocol.Command{Op: protocol.OpAnswer, Labels: []string{" blue"}}) }, blue},
		"click":    {func(r *rig) { r.do(protocol.Command{Op: protocol.OpAnswerChoose, Text: "Blue"}) }, blue},
		"negation": {func(r *rig) { r.hold("Not blue.") }, nil},
		"no label": {func(r *rig) { r.do(protocol.Command{Op: protocol.OpAnswer, Labels: []string{"Green"}}) }, nil},
		"two open": {func(r *rig) { r.agents[0].ask(colour); r.hold("Blue.") }, nil},
		"unclear":  {func(r *rig) { r.hold("Maybe blue would look good.") }, nil},
		"then yes": {func(r *rig) { r.hold("Maybe blue."); r.hold("Yes.") }, blue},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				a.ask(colour)
				c.reply(r)
				must.Equal(t, a.answers, c.want)
				if c.want != nil {
					r.want("", protocol.SendIdle, notices.Answered)
				}
			})
		})
	}
}

func TestEveryPartNeedsAnAnswerGivenAfterTheQuestion(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		before := r.press()
		a.ask(colour, agents.Part{Text: "Which size?", Options: []string{"Small", "Large"}})
		r.emit(final(before, "Red and small."))
		r.hold("Blue.")
		must.Equal(t, len(a.answers), 0)
		r.hold("Large.")
		must.Equal(t, a.answers, [][][]string{{{"Blue"}, {"Large"}}})
	})
}

func TestTheModelCannotChooseForTheUser(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		a.ask(colour)
		r.hold("What do you think?")
		r.wantResult(r.tool(answer, `{"labels":["Green"]}`), notices.AnswerInvalid)
		r.wantResult(r.tool(answer, `{"labels":["Blue"]}`), notices.AnswerConfirm)
		must.Equal(t, len(a.answers), 0)
		r.hold("Yes.")
		must.Equal(t, a.answers, blue)
	})
}

func TestAnApprovalIsAnnouncedAndNeverAnswered(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.op(protocol.OpCallStart)
		a.tell(agents.UserInputRequired, "Write a file")
		r.wait(time.Second)
		must.Equal(t, r.seen().Announced, []string{"Claude needs your approval in the terminal."})
		r.speak("Yes.")
		id := r.tool(answer, `{"labels":["Allow"]}`)
		r.wait(consent.ModelWait)
		r.wantResult(id, notices.QuestionGone)
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpAnswer, Labels: []string{"Allow"}}), notices.QuestionGone)
		must.Equal(t, len(a.answers), 0)
	})
}

func plan(done int) agents.Event {
	event := agents.Event{Kind: agents.PlanUpdated, Plan: []agents.Step{{Text: "Read"}, {Text: "Write"}}}
	for i := range done {
		event.Plan[i].Status = agents.StepCompleted
	}
	return event
}

func TestAnnouncementsWaitCoalesceAndLapse(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.hold("Hello.")
		said := 0
		wantSaid := func(after time.Duration, texts ...string) {
			t.Helper()
			r.wait(after)
			must.Equal(t, append([]string(nil), r.seen().Announced[said:]...), texts)
			said += len(texts)
		}
		a.emit(plan(0))
		wantSaid(announceAfterQuiet - 100*time.Millisecond)
		wantSaid(200*time.Millisecond, "Step 1 of 2: Read")

		a.emit(plan(1))
		a.emit(plan(2))
		wantSaid(announceSpacing - 300*time.Millisecond)
		wantSaid(400*time.Millisecond, "Every step of the plan is done.")

		a.emit(plan(2))
		wantSaid(5 * time.Second)

		done := agents.Event{Kind: agents.TurnCompleted, Text: "## Fixed\n```go\ncode\n```\nIt **works**."}
		a.emit(done)
		wantSaid(5*time.Second, "Claude has finished.")
		must.Equal(t, r.Snapshot().Notice.Text, "Done. Fixed It works.")
		a.emit(done)
		wantSaid(5 * time.Second)

		r.op(protocol.OpTalkDown)
		a.tell(agents.TurnFailed, "")
		r.wait(announceLapse)
		r.hold("")
		wantSaid(time.Minute)
		must.Equal(t, r.alerts, nil)
	})
}

func TestACallIsNotIdleWhileTheAgentWorksOnOurRequest(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		r.hold("Send it.")
		a.tell(agents.TurnStarted, "")
		r.wait(10 * time.Minute)
		must.Equal(t, r.Snapshot().Call.State, protocol.CallConnected)
		a.tell(agents.TurnCompleted, "Done.")
		r.wait(92 * time.Second)
		r.want("", protocol.SendIdle, notices.CallIdleEnded)
	})
}
