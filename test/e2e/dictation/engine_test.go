package dictation_test

import (
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/talker"
	"earshot/test/testkit/voice"
)

func TestParakeetNeedsNothingElseInstalled(t *testing.T) {
	t.Parallel()
	u, _ := apart(t, talker.AsAfterMakeRun(t)...)
	agent := u.AttachAgent()
	must.Equal(t, u.Process().ChildRunning(worker.Command), 0)

	draft := u.Say("Remove the second button.").Draft.Text
	talker.SameWords(t, draft, "remove the second button")
	engine := u.Process().ChildRunning(worker.Command)
	must.Contain(t, engine.Read("maps"), "parakeet")

	must.Equal(t, u.Say("Don't send it yet.").Draft.Text, draft)
	must.Equal(t, len(agent.Prompts()), 0)
	u.Say("Send it.")
	desktop.Await(t, "the prompt", func() bool { return len(agent.Prompts()) > 0 })
	must.Equal(t, agent.Prompts(), []string{draft})

	u.Run("quit")
	desktop.Await(t, "the worker to end with the tray", func() bool { return !engine.Alive() })
}

func TestALoneYesIsHeardHandsFree(t *testing.T) {
	t.Parallel()
	u, devices := apart(t)
	agent := u.AttachAgent()
	u.Run("call", "start")
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
	for i, answer := range []string{"Yes.", "Okay."} {
		speech := voice.Say(t, answer) // which can take seconds, while the question lapses
		u.Forget()
		u.Run("say", "Remove the second button, send it")
		u.Await("the question", func(s protocol.Snapshot) bool { return s.Send.State == protocol.SendAsking })
		time.Sleep(1500 * time.Millisecond) // an answer over the question's chime could be its echo, and counts for nothing
		devices.Play(speech)
		u.AwaitNotice(notices.AgentDone)
		must.Contain(t, strings.ToLower(agent.Prompts()[i]), "second button")
	}
}
