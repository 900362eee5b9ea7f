package assistant

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestEveryCancelEndsEveryPendingSend(t *testing.T) {
	// Each leaves a send pending in a hands-free call, and returns what would let it go on.
	pending := map[string]func(*rig, *agent) (goOn func()){
		"asking": func(r *rig, _ *agent) func() {
			r.speak("Should I send it?")
			return func() { r.speak("Yes.") }
		},
		"counting down": func(r *rig, _ *agent) func() {
			r.speak("Send it.")
			return func() {}
		},
		"waiting for speech": func(r *rig, _ *agent) func() {
			r.emit(providers.SpeechStarted{Utterance: "noise"}, providers.SpeechStopped{Utterance: "noise"})
			r.op(protocol.OpDraftSend)
			must.Equal(r.t, r.Snapshot().Send.State, protocol.SendAwaiting)
			r.wait(time.Second)
			return func() { r.emit(final("noise", "")) }
		},
		"not yet transcribed": func(r *rig, _ *agent) func() {
			r.emit(providers.SpeechStarted{Utterance: "command"}, providers.SpeechStopped{Utterance: "command"})
			r.wait(time.Second)
			return func() { r.emit(final("command", "Send it.")) }
		},
		"waiting for the model": func(r *rig, _ *agent) func() {
			r.speak("Also add a test. Send it.")
			return func() { r.tool(update, `{"draft":"Fix the login test and also add a test."}`) }
		},
		"queued": func(r *rig, a *agent) func() {
			a.tell(agents.TurnStarted, "")
			r.op(protocol.OpDraftSend)
			return func() { a.tell(agents.TurnCompleted, "Done.") }
		},
	}
	cancels := map[string]func(*rig){
		"nothing":       nil,
		"click":         func(r *rig) { r.op(protocol.OpDraftCancel) },
		"no, wait":      func(r *rig) { r.speak("No, wait.") },
		"don't send":    func(r *rig) { r.speak("Don't send it.") },
		"stop":          func(r *rig) { r.speak("Stop.") },
		"typed refusal": func(r *rig) { r.do(protocol.Command{Op: protocol.OpSay, Text: "Cancel that."}) },
		"lost words": func(r *rig) {
			r.emit(providers.SpeechStarted{Utterance: "lost"}, providers.Transcript{Utterance: "lost", Final: true, Unsure: true})
			r.wait(time.Second)
		},
	}
	for state, begin := range pending {
		for how, cancel := range cancels {
			t.Run(state+"/"+how, func(t *testing.T) {
				withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
					r.set(task)
					r.op(protocol.OpCallStart)
					goOn := begin(r, a)
					if cancel != nil {
						cancel(r)
					}
					goOn()
					r.wait(time.Minute)
					must.Equal(t, len(a.received()) == 1, cancel == nil)
					must.Equal(t, r.Snapshot().Draft.Text == "", cancel == nil)
				})
			})
		}
	}
}

func TestASecondPressHoldsBackACommandThatIsNotYetTranscribed(t *testing.T) {
	for _, said := range []string{"Send it.", "Blue."} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.set(task)
			a.ask(colour)
			first, second := r.press(), r.press()
			r.emit(final(first, said))
			r.emit(final(second, "No, wait."))
			r.wait(time.Minute)
			r.want(task, protocol.SendIdle, notices.SendCancelled)
			must.Equal(t, len(a.answers), 0)
			a.got()
		})
	}
}

func TestACancelThatComesTooLateSaysSo(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(10*time.Second, nil)
		r.set(task)
		r.op(protocol.OpDraftSend)
		r.op(protocol.OpDraftCancel)
		r.want(task, protocol.SendDelivering, notices.NothingToCancel)
		r.wait(10 * time.Second)
		r.hold("No, wait.")
		r.want("", protocol.SendIdle, notices.NothingToCancel)
	})
}

func TestAYesOrNoAnswersTheAgentUnlessItMayBeForUs(t *testing.T) {
	yesOrNo := agents.Part{Text: "Run the tests?", Options: []string{"Yes", "No"}, FreeText: true}
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.ask(yesOrNo)
		r.hold(task + " Send it.")
		r.hold("No.") // to the countdown
		r.want(task, protocol.SendIdle, notices.SendCancelled)

		r.hold("Should I send it?")
		r.wait(consent.AskLapse)
		r.hold("Yes.") // just too late for that
		must.Equal(t, r.Snapshot().Notice.Code, notices.AnswerConfirm)
		r.op(protocol.OpDraftCancel)
		must.Equal(t, len(a.answers), 0)

		r.hold("Yes.")
		must.Equal(t, a.answers, [][][]string{{{"Yes"}}})
		a.got()
	})
}

func TestAYesThatBeganInTimeCounts(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.set(task)
		r.hold("Ship it.")
		r.wait(consent.AskLapse - time.Second)
		r.hold("Yes.")
		a.got(task)
	})
}

func TestPickingABindingEndsACloudCallAtOnce(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		r.hold("Hello.")
		cloud := r.provider
		r.pickBinding("local", fakeprovider.Dictation)
		r.want("", protocol.SendIdle, notices.CallRebound)
		must.Equal(t, cloud.Last().Seen().Closed, true)
		r.hold(task)
		must.Equal(t, []int{len(cloud.Conns()), len(cloud.Last().Seen().Holds)}, []int{1, 1})
		must.Equal(t, r.Snapshot().Draft.Text, task)
	})
}

func TestAHoldOfDictationFinishesBeforeAnotherBindingTakesOver(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		local := r.provider
		r.op(protocol.OpTalkDown)
		r.wait(time.Second)
		r.pickBinding("cloud", fakeprovider.Tools)
		must.Equal(t, r.Calls.Active().Held(), true)
		r.op(protocol.OpTalkUp)
		r.wait(time.Second)
		r.op(protocol.OpTalkDown)
		local.Last().Emit(final(local.Last().Seen().Holds[0], task))
		r.wait(time.Second)
		must.Equal(t, []string{r.Snapshot().Call.Binding, r.Snapshot().Draft.Text}, []string{"cloud", task})
	})
}

func TestAReplyToADisplacedQuestionOfOursDoesNotAnswerTheAgent(t *testing.T) {
	yesOrNo := agents.Part{Text: "Drop the table?", Options: []string{"Yes", "No"}}
	for _, focusMoves := range []bool{false, true} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.hold("Fix the test, send it")
			if focusMoves {
				a = r.attach()
			}
			a.ask(yesOrNo)
			r.focus(a)
			r.hold("Yes.")
			must.Equal(t, r.Snapshot().Notice.Code, notices.AnswerConfirm)
			must.Equal(t, len(a.answers), 0)
		})
	}
}

func TestClearingTheDraftByVoiceTakesAQueuedSendWithIt(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.tell(agents.TurnStarted, "")
		r.hold(task)
		r.hold("Send it.")
		r.hold("Clear the draft.")
		a.tell(agents.TurnCompleted, "Done.")
		a.got()
		r.hold("Scratch that.")
		must.Equal(t, r.Snapshot().Draft.Text, task)
	})
}
