package dictation_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// asAfterMakeRun is the environment of a computer with Parakeet and the engine's library, and no whisper.cpp.
func asAfterMakeRun(t testing.TB) []string {
	if found, _ := filepath.Glob(filepath.Join(desktop.AllModels(), "parakeet*.gguf")); found == nil {
		t.Skip("Parakeet could not be installed")
	}
	tools := t.TempDir()
	must.Equal(t, os.Symlink(filepath.Join(desktop.Tools(), "engine"), filepath.Join(tools, "engine")), nil)
	return []string{"EARSHOT_TOOLS=" + tools, "EARSHOT_MODELS=" + desktop.AllModels()}
}

func TestParakeetNeedsNothingElseInstalled(t *testing.T) {
	t.Parallel()
	u, _ := apart(t, asAfterMakeRun(t)...)
	agent := u.AttachAgent()
	must.Equal(t, u.Process().ChildRunning(worker.Command), 0)

	draft := u.say("Remove the second button.").Draft.Text
	sameWords(t, draft, "remove the second button")
	engine := u.Process().ChildRunning(worker.Command)
	must.Contain(t, engine.Read("maps"), "parakeet")

	must.Equal(t, u.say("Don't send it yet.").Draft.Text, draft)
	must.Equal(t, len(agent.Prompts()), 0)
	u.say("Send it.")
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
		u.Forget()
		u.Run("say", "Remove the second button, send it")
		u.Await("the question", func(s protocol.Snapshot) bool { return s.Send.State == protocol.SendAsking })
		time.Sleep(1500 * time.Millisecond) // an answer over the question's chime could be its echo, and counts for nothing
		devices.Play(voice.Say(t, answer))
		u.AwaitNotice(notices.AgentDone)
		must.Contain(t, strings.ToLower(agent.Prompts()[i]), "second button")
	}
}
