package consent_test

import (
	"testing"

	"earshot/internal/testkit/desktop"
	"earshot/internal/testkit/fakeagent"
	"earshot/internal/testkit/must"
	"earshot/internal/view"
)

func TestASendKeyPressedDuringASoundCanBeTakenBack(t *testing.T) {
	u := speaking(t)
	u.Run("draft", "set", task)
	u.Run("call", "start")
	u.call = u.server.Accept()
	u.Await("the call", func(s view.Snapshot) bool { return s.Call.Listening && s.Call.State == view.CallConnected })
	for _, said := range []string{"No, wait.", ""} {
		u.devices.Play(u.sound)
		turn := u.call.NextTurn()
		u.Forget()
		desktop.Start(t, u.Command("draft", "send"))
		u.awaitSend(view.SendAwaiting)
		if said == "" {
			u.Run("draft", "cancel")
		}
		turn.Transcribe(said)
		u.AwaitNotice(view.SendCancelled)
		u.Await("the turn", func(s view.Snapshot) bool { return !s.Call.Transcribing })
		u.has(task)
	}
}

func TestASecondPressTakesBackACommandThatIsNotYetTranscribed(t *testing.T) {
	u := speaking(t)
	u.Run("draft", "set", task)
	command, retraction := u.hold(), u.hold()
	command.Transcribe("Send it.")
	retraction.Transcribe("No, wait.")
	u.AwaitNotice(view.SendCancelled)
	u.has(task)
}

func TestACommandThatATapCancelledDoesNotBeginTheNextDraft(t *testing.T) {
	u := typing(t)
	desktop.Start(t, u.Command("say", task+" Send it."))
	u.awaitSend(view.SendCountdown)
	u.Do(view.Command{Op: view.OpTalkDown})
	u.Do(view.Command{Op: view.OpTalkUp})
	u.Await("the end of the tap", func(s view.Snapshot) bool { return s.Call.State == view.CallIdle || !s.Call.Transcribing })
	u.Do(view.Command{Op: view.OpDraftSend})
	u.AwaitNotice(view.AgentDone)
	u.say("With the new API, add a test.")
	u.has("With the new API, add a test.", task)
}

func TestAnAgentThatIsSlowToAcknowledgeGetsTheRequestOnce(t *testing.T) {
	u := typing(t)
	u.agent.Next(fakeagent.Hold(), fakeagent.Say("Looking."), fakeagent.Hold())
	u.say(task)
	_, code := u.Try("say", "Send it.")
	must.Equal(t, code, view.SendUnknown)
	u.say("Send it.")
	must.Equal(t, u.awaitSend(view.SendAsking).Send.Unconfirmed, true)

	u.agent.Release()
	u.AwaitNotice(view.Sent)
	_, code = u.Try("say", "Send it.")
	must.Equal(t, code, view.DraftEmpty)
	u.agent.Release()
	u.AwaitNotice(view.AgentDone)
	u.has("", task)
}
