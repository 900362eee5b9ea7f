package consent_test

import (
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

func TestTheOldDraftNeverGoesWithoutTheWordsBeforeTheCommand(t *testing.T) {
	for name, model := range map[string]func(*voicelab.Call){
		"is slow":    func(*voicelab.Call) {},
		"only talks": func(call *voicelab.Call) { call.Speak("Sure.", nil) },
		"submits":    func(call *voicelab.Call) { call.CallTool("submit_to_agent", "{}") },
	} {
		t.Run(name, func(t *testing.T) {
			u := speaking(t)
			u.Run("draft", "set", task)
			u.hold().Transcribe(restriction + " Send it.")
			model(u.call)
			must.Equal(t, u.awaitSend(protocol.SendAsking).Send.Text, task+" "+restriction)
			late := u.call.CallTool("update_working_draft", `{"draft":"Delete them all.","revision":1}`)
			must.Equal(t, u.call.Result(late).Outcome.Status, string(notices.DraftChanged))
			u.hold().Transcribe("Yes.")
			u.AwaitNotice(notices.Sent)
			u.has("", task+" "+restriction)
		})
	}
}

func TestWordsOutliveACallThatEndsBeforeTheModelsEdit(t *testing.T) {
	for _, cause := range []notices.Code{notices.LiveNetwork, notices.CallLimit} {
		t.Run(string(cause), func(t *testing.T) {
			u := speaking(t)
			if cause == notices.CallLimit {
				u.Set("call.limit", "15s")
			}
			u.hold().Transcribe(task)
			u.Await("the transcript", func(s protocol.Snapshot) bool { return s.Draft.Waiting == task })
			if cause == notices.LiveNetwork {
				u.call.Break(voicelab.Drop)
			}
			u.AwaitNotice(cause)
			u.AwaitDraft(task)
		})
	}
}

func TestNoAudioGoesToTheCloudOnceLocalIsPicked(t *testing.T) {
	u := speaking(t)
	u.hold().Transcribe("")
	u.Run("binding", "use", "local")
	u.call.AwaitEnd()
	u.Forget()
	u.holdKey()
	u.AwaitNotice(notices.DraftEmpty) // the real recogniser has heard "send it"
	must.Equal(t, []int{u.server.Attempts(), u.call.Seen().Turns}, []int{1, 1})
}
