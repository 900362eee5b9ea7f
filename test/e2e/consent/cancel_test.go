package consent_test

import (
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

func TestASendKeyPressedDuringASoundCanBeTakenBack(t *testing.T) {
	u := speaking(t)
	u.Run("draft", "set", task)
	u.Run("call", "start")
	u.call = u.server.Accept()
	u.Await("the call", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
	for _, said := range []string{"No, wait.", ""} {
		u.devices.Play(u.sound)
		turn := u.call.NextTurn()
		u.Forget()
		desktop.Start(t, u.Command("draft", "send"))
		u.awaitSend(protocol.SendAwaiting)
		if said == "" {
			u.Run("draft", "cancel")
		}
		turn.Transcribe(said)
		u.AwaitNotice(notices.SendCancelled)
		u.Await("the turn", func(s protocol.Snapshot) bool { return !s.Call.Transcribing })
		u.has(task)
	}
}

func TestASecondPressTakesBackACommandThatIsNotYetTranscribed(t *testing.T) {
	u := speaking(t)
	u.Run("draft", "set", task)
	command, retraction := u.hold(), u.hold()
	command.Transcribe("Send it.")
	retraction.Transcribe("No, wait.")
	u.AwaitNotice(notices.SendCancelled)
	u.has(task)
}

func TestACommandThatATapCancelledDoesNotBeginTheNextDraft(t *testing.T) {
	u := typing(t)
	desktop.Start(t, u.Command("say", task+" Send it."))
	u.awaitSend(protocol.SendCountdown)
	u.Do(protocol.Command{Op: protocol.OpTalkDown})
	u.Do(protocol.Command{Op: protocol.OpTalkUp})
	u.Await("the end of the tap", func(s protocol.Snapshot) bool { return s.Call.State == protocol.CallIdle || !s.Call.Transcribing })
	u.Do(protocol.Command{Op: protocol.OpDraftSend})
	u.AwaitNotice(notices.AgentDone)
	u.say("With the new API, add a test.")
	u.has("With the new API, add a test.", task)
}

func TestAnAgentThatIsSlowToAcknowledgeGetsTheRequestOnce(t *testing.T) {
	u := typing(t)
	u.agent.Next(fakeagent.Hold(), fakeagent.Say("Looking."), fakeagent.Hold())
	u.say(task)
	_, code := u.Try("say", "Send it.")
	must.Equal(t, code, notices.SendUnknown)
	u.say("Send it.")
	must.Equal(t, u.awaitSend(protocol.SendAsking).Send.Unconfirmed, true)

	u.agent.Release()
	u.AwaitNotice(notices.Sent)
	_, code = u.Try("say", "Send it.")
	must.Equal(t, code, notices.DraftEmpty)
	u.agent.Release()
	u.AwaitNotice(notices.AgentDone)
	u.has("", task)
}
