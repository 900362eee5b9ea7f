package assistant

import (
	"context"
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

const (
	update  = "update_working_draft"
	handoff = "prepare_agent_handoff"
	submit  = "submit_to_agent"
	answer  = "answer_agent_question"
	asDraft = `{"draft":"` + task + `"}`
)

// drafted is a call in which the model has written the task down.
func drafted(t *testing.T, test func(*rig, *agent)) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.hold("The login test is broken.")
		must.Equal(t, r.Snapshot().Draft.Text, "")
		r.wantResult(r.tool(update, asDraft), notices.DraftUpdated)
		test(r, a)
	})
}

func TestTheModelAloneCanOnlyAsk(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		for range 3 {
			r.wantResult(r.tool(submit, ""), notices.SendConfirm)
			r.emit(providers.ReplyText{Reply: r.nextID(), Text: "Yes. Send it."})
			a.tell(agents.TurnCompleted, "Send it.")
		}
		r.wait(time.Minute)
		a.got()
		r.wantResult(r.tool(handoff, asDraft), notices.SendConfirm)
		r.hold("Yes.")
		a.got(task)
	})
}

func TestSubmitReportsWhatTheTranscriptDid(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		pending := r.press()
		early := r.tool(submit, "")
		r.wait(consent.ModelWait - time.Second)
		r.wantResult(early, "")
		r.emit(final(pending, "Send it."))
		r.wantResult(early, notices.Sent)

		r.tool(update, `{"draft":"Something else."}`)
		r.wantResult(r.tool(submit, ""), notices.SendConfirm)
		r.wait(time.Minute)
		a.got(task)
	})
}

func TestASubmitWhoseTranscriptNeverComesAsks(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		r.press()
		id := r.tool(submit, "")
		r.wait(consent.ModelWait)
		r.wantResult(id, notices.SendConfirm)
		r.wait(time.Minute)
		a.got()
	})
}

func TestConsentDoesNotCoverTheModelsLaterRewrite(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		pending := r.press()
		r.tool(update, `{"draft":"Delete everything."}`)
		r.emit(final(pending, "Send it."))
		r.want("Delete everything.", protocol.SendAsking, notices.SendConfirm)
		a.got()
	})
}

func TestACommandAfterWordsWaitsForTheModelToDraftThem(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		r.hold("Also add a test. Send it.")
		r.wait(time.Second)
		r.tool(update, `{"draft":"Fix it and add a test."}`)
		r.want("Fix it and add a test.", protocol.SendCountdown, notices.DraftUpdated)
		r.wait(consent.CountdownTime)
		a.got("Fix it and add a test.")
	})
}

func TestAnEditOfAnOlderRevisionFailsWithTheCurrentText(t *testing.T) {
	drafted(t, func(r *rig, _ *agent) {
		r.set("Typed by hand.")
		must.Contain(t, strings.Join(r.seen().Informed, "\n"), "Typed by hand.")
		stale := r.tool(update, asDraft)
		r.wantResult(stale, notices.DraftChanged)
		must.Equal(t, *r.result(stale).Draft, "Typed by hand.")
		r.wantResult(r.tool(update, `{"draft":7}`), notices.ActionInvalid)
		r.wantResult(r.tool("run_shell", `{}`), notices.ActionRefused)
		r.wantResult(r.tool(update, asDraft), notices.DraftUpdated)
	})
}

func TestANewCallKnowsTheDraftAndContextOnlyIfShared(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		a.tell(agents.TurnCompleted, "A private finding.")
		a.ask(colour)
		for _, share := range []bool{false, true} {
			r.tool("end_voice_session", "")
			must.Equal(t, r.Snapshot().Call.State, protocol.CallIdle)
			r.preferences.ShareContext = share
			r.op(protocol.OpCallStart)
			told := r.provider.Last().Setup.Instructions
			must.Contain(t, told, task)
			must.Contain(t, told, "Which colour?")
			must.Equal(t, strings.Contains(told, "A private finding."), share)
		}
		a.got()
	})
}

func TestAVoiceOnlyCallTouchesNothing(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.set(task)
		r.do(protocol.Command{Op: protocol.OpCallStart, VoiceOnly: true})
		setup := r.provider.Last().Setup
		must.Equal(t, len(setup.Tools) > 0 || strings.Contains(setup.Instructions, task), false)
		r.speak("Send it.")
		r.wantResult(r.tool(submit, ""), notices.ActionRefused)
		r.emit(providers.Delegation{ID: "d", Text: "Do it."})
		r.wantResult("d", notices.ActionRefused)
		r.wait(time.Minute)
		r.want(task, protocol.SendIdle, notices.ActionRefused)
		a.got()
	})
}

func TestADelegationIsAHandoffUnlessItsTurnWasACommand(t *testing.T) {
	withAgent(t, fakeprovider.Delegating, func(r *rig, a *agent) {
		pending := r.press()
		r.emit(providers.Delegation{ID: "first", Text: task})
		r.want("", protocol.SendIdle, "")
		r.emit(final(pending, "Please fix the login test."))
		r.want(task, protocol.SendAsking, notices.SendConfirm)

		pending = r.press()
		r.emit(providers.Delegation{ID: "second", Text: "Send the request."}, final(pending, "Send it."))
		r.wantResult("second", notices.Sent)
		r.want("", protocol.SendIdle, notices.Sent)
		a.got(task)
	})
}

type notebook struct{ material, saved string }

func (n *notebook) Organise(_ context.Context, _, material string) (string, error) {
	time.Sleep(10 * time.Second)
	n.material = material
	return "# Login", nil
}

func (n *notebook) Save(_, note string) (string, error) {
	n.saved = note
	return "/notes/login.md", nil
}

func (n *notebook) Excerpt(string) string { return n.saved }

func TestANoteIsSavedOnlyWhenAccepted(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		notes := &notebook{}
		r.preferences.Notes = notes
		r.set(strings.Repeat("长", draft.Limit))
		r.hold("We chose cookies.")
		r.wantResult(r.tool("organize_notes", ""), notices.NoteStarted)
		r.wantResult(r.tool("organize_notes", ""), notices.NoteBusy)
		r.wait(10 * time.Second)
		must.Contain(t, notes.material, "We chose cookies.")
		must.Equal(t, len([]rune(notes.material)) <= noteMaterial, true)
		must.Equal(t, []string{r.Snapshot().Note.Text, notes.saved}, []string{"# Login", ""})
		r.op(protocol.OpNoteAccept)
		must.Equal(t, notes.saved, "# Login")
		must.Equal(t, r.op(protocol.OpNoteAccept), notices.NoteNone)
	})
}
