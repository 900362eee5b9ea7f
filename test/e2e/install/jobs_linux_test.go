package install_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

// hold holds the default talk key over a sentence, and returns the draft once that has been judged.
func hold(t *testing.T, earshot *program.Program, devices *program.Devices, text string) string {
	t.Helper()
	sound := voice.Say(t, text)
	earshot.Forget()
	desktop.Run(t, "xdotool", "keydown", "--delay", "0", "ctrl+alt+space")
	earshot.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	devices.Play(sound)
	desktop.Run(t, "xdotool", "keyup", "--delay", "0", "ctrl+alt+space")
	return earshot.Await("the turn", func(s protocol.Snapshot) bool { return !s.Call.Listening && !s.Call.Transcribing }).Draft.Text
}

// mainJob speaks a request and "send it", and sees the agent receive the draft.
func mainJob(t *testing.T, earshot *program.Program, devices *program.Devices) {
	t.Helper()
	agent := earshot.AttachAgent()
	draft := hold(t, earshot, devices, "Remove the second button.")
	must.Equal(t, strings.Trim(strings.ToLower(draft), "."), "remove the second button")
	hold(t, earshot, devices, "Send it.")
	earshot.AwaitNotice(notices.AgentDone)
	must.Equal(t, agent.Prompts(), []string{draft})
}

// codeJob speaks of a project's file and function, corrects a word by voice, and sees a real agent receive exactly that.
func codeJob(t *testing.T, earshot *program.Program, devices *program.Devices) {
	t.Helper()
	if found, _ := filepath.Glob(filepath.Join(desktop.AllModels(), "parakeet*.gguf")); found == nil {
		t.Log("Parakeet could not be installed, so no code is spoken")
		mainJob(t, earshot, devices)
		return
	}
	lab := agentlab.New(t, agentlab.OpenCode)
	must.Equal(t, os.WriteFile(filepath.Join(lab.Folder, "bucket_test.go"), []byte("package db\n\nfunc loadFreelist() {}\n"), 0o600), nil)
	agent := lab.ACP(earshot.Path, "acp", "--")
	agent.Env = append(agent.Env, earshot.Env...)
	fakeagent.NewEditor(t, agent, lab.Folder)
	earshot.AwaitSession(protocol.SessionIdle)

	draft := hold(t, earshot, devices, "Make load free list in bucket underscore test dot go wait fifteen seconds.")
	must.Equal(t, draft, "Make loadFreelist in bucket_test.go wait 15 seconds.")
	hold(t, earshot, devices, "I said fifty, not fifteen.")
	lab.Next(agentlab.Reply("Done."))
	hold(t, earshot, devices, "Send it.")
	earshot.AwaitNotice(notices.AgentDone)
	must.Equal(t, lab.Prompts(), []string{"Make loadFreelist in bucket_test.go wait 50 seconds."})
}

func TestACheckoutHearsCodeWithoutWhisperCpp(t *testing.T) {
	earshot := program.Fresh(t)
	// `make run` leaves the engine and the models, and no other tool.
	tools := t.TempDir()
	must.Equal(t, os.Symlink(filepath.Join(desktop.Tools(), "engine"), filepath.Join(tools, "engine")), nil)
	earshot.Path, earshot.Env = program.Binary(t), append(earshot.Env, "EARSHOT_TOOLS="+tools, "EARSHOT_MODELS="+desktop.AllModels())
	devices := earshot.PlugDevices()
	earshot.Start()
	codeJob(t, earshot, devices)
}
