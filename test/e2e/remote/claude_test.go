//go:build linux

package remote_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/farhost"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
)

// workday is one user's whole time with a far host.
type workday struct {
	*user
	voice  *talker.User
	claude *farhost.Claude
	// pane shows the session that gets the requests.
	pane string
	// sent is all that its model must have been given.
	sent []string
}

// Consent lapses if the recogniser is starved, so this runs before the parallel tests.
func TestClaudeOnAnotherHostIsDrivenByVoice(t *testing.T) {
	voice, _ := talker.Apart(t)
	w := &workday{user: newUser(t, voice.Program), voice: voice}
	w.claude = w.far.PrepareClaude()
	w.far.Write(filepath.Join(w.claude.Folders[0], "bucket_test.go"), "package bucket\n")
	w.Start()

	w.declineAndAdd()
	w.followTheFocus()
	w.speakAndType()
	w.steerAndStop()
	w.answer()
	w.sitOutAnOutage()
	w.remove()
	must.Equal(t, w.claude.Prompts(), w.sent)
}

func (w *workday) listed() (remotes []protocol.Remote) {
	must.Equal(w.t, json.Unmarshal([]byte(w.Run("remote", "list", "--json")), &remotes), nil)
	return remotes
}

func (w *workday) declineAndAdd() {
	before := w.far.Files()
	output, err := w.addAnswering("n")
	must.Contain(w.t, output, string(notices.SetupUnconfirmed))
	must.Equal(w.t, err != nil, true)
	must.Equal(w.t, w.far.Files(), before)
	must.Equal(w.t, len(w.listed()), 0)

	if output, err = w.addAnswering("y"); err != nil {
		w.t.Fatalf("%v\n%s", err, output)
	}
	must.Contain(w.t, w.far.Run(farProgram, "version"), "earshot bridge")
	must.Contain(w.t, w.far.Run("cat", ".claude/settings.json"), farProgram)
	awaitLink(w.Program, farhost.Name)
	must.Equal(w.t, w.listed(), []protocol.Remote{{Name: farhost.Name, Command: w.far.SSH(), Program: farProgram, State: protocol.RemoteConnected}})
	must.Contain(w.t, w.Run("remote", "list"), "connected")
}

func (w *workday) followTheFocus() {
	t := w.t
	w.pane = w.claude.Open(w.claude.Folders[0])
	w.claude.AwaitPrompt(w.pane)
	first := sessionIn(w.Program, w.claude.Folders[0])
	must.Equal(t, []string{first.Name, first.SpokenName, first.Host}, []string{"devbox: Claude · project", "Claude on devbox", farhost.Name})
	otherPane := w.claude.Open(w.claude.Folders[1])
	w.claude.AwaitPrompt(otherPane)
	second := sessionIn(w.Program, w.claude.Folders[1])
	must.Equal(t, w.Status().Session, nil)

	farWindow := w.far.Attach()
	awaitFocus(w.Program, second)
	w.far.Run("tmux", "select-window", "-t", w.pane)
	awaitFocus(w.Program, first)

	xterm := localHookAgent(t, w.Program, "xterm", "-name", "nearby", "-e")
	desktop.Start(t, xterm)
	nearby := sessionIn(w.Program, "nearby")
	awaitFocus(w.Program, nearby)
	nearWindow := desktop.AwaitWindow(t, "--classname", "^nearby$")
	desktop.Activate(t, farWindow)
	awaitFocus(w.Program, first)
	desktop.Activate(t, nearWindow)
	awaitFocus(w.Program, nearby)

	for _, to := range []struct{ folder, pane string }{{w.claude.Folders[1], otherPane}, {w.claude.Folders[0], w.pane}} {
		session := sessionIn(w.Program, to.folder)
		w.Run("say", "Switch to "+session.SpokenName+".")
		awaitFocus(w.Program, session)
		desktop.Await(t, session.Name+" to be in front", func() bool {
			return w.far.Peek("tmux", "display-message", "-p", "#{pane_id}") == to.pane && desktop.Peek("xdotool", "getactivewindow") == farWindow
		})
	}
	must.Equal(t, slices.Contains(w.Notices(), notices.RaiseFailed), false)

	// Or it would come to the front when a cut closes the other window.
	_ = xterm.Process.Kill()
	w.Await("the local session to end", func(now protocol.Snapshot) bool { return len(now.Sessions) == 2 })
	w.awaitReady()
}

// begin sends a typed request, and waits until the model has it.
func (w *workday) begin(text string, script ...agentlab.Step) {
	w.t.Helper()
	w.claude.Next(script...)
	must.Equal(w.t, send(w.t, w.Program, text), "")
	w.arrives(text)
}

func (w *workday) arrives(text string) {
	w.t.Helper()
	w.sent = append(w.sent, text)
	desktop.Await(w.t, "the model to be given a request", func() bool { return len(w.claude.Prompts()) >= len(w.sent) })
	must.Equal(w.t, w.claude.Prompts(), w.sent)
}

func (w *workday) hears(reply string) {
	w.t.Helper()
	must.Contain(w.t, w.AwaitNotice(notices.AgentDone).Notice.Text, reply)
	must.Equal(w.t, w.Run("reply", "show"), reply)
}

func (w *workday) speakAndType() {
	// The project's words are fetched in the background, so the first try may come too early.
	spoken := ""
	for try := 0; try < 5 && !strings.Contains(spoken, "bucket_test.go"); try++ {
		w.Do(protocol.Command{Op: protocol.OpDraftClear})
		spoken = w.voice.Say("Remove the file bucket test dot go.").Draft.Text
	}
	must.Contain(w.t, spoken, "the file bucket_test.go")
	w.claude.Next(agentlab.Reply("The file is gone."))
	w.voice.Say("Send it.")
	w.AwaitNotice(notices.Sent)
	w.arrives(spoken)
	w.hears("The file is gone.")

	w.begin("Say \"it's\" `id` $(touch /tmp/ran) $HOME \\n;\n\n  修复登录测试 ✅ <&> ~.\n~.\nthe end", agentlab.Reply("All there: 完成。"))
	w.hears("All there: 完成。")
	must.Equal(w.t, strings.Contains(w.far.Run("ls", "/tmp"), "ran"), false)
}

func (w *workday) steerAndStop() {
	w.begin("Open the settings window.", agentlab.Hold(), agentlab.Look(), agentlab.Hold())
	w.AwaitSession(protocol.SessionWorking)
	w.claude.Next(agentlab.Hold())
	must.Equal(w.t, send(w.t, w.Program, "Keep the first one where it is."), "")
	must.Contain(w.t, w.AwaitNotice(notices.Sent).Notice.Text, "steers")
	w.claude.Release()
	w.arrives("Keep the first one where it is.")
	must.Equal(w.t, w.Status().Session.State, protocol.SessionWorking)

	w.Run("say", "Stop.")
	w.AwaitNotice(notices.AgentInterrupted)
	w.awaitReady() // though the model was never released
}

func (w *workday) answer() {
	w.begin("Draw a new logo.", agentlab.Ask("Which colour?", "Red", "Blue"), agentlab.Reply("It is drawn."))
	asked := w.Await("the question", func(now protocol.Snapshot) bool { return now.Question != nil }).Question.Parts[0]
	must.Equal(w.t, append([]string{asked.Text}, asked.Options...), []string{"Which colour?", "Red", "Blue"})
	w.Run("answer", "Blue")
	w.hears("It is drawn.")
	must.Contain(w.t, w.claude.LastResult(), "Blue")
	must.Equal(w.t, strings.Contains(w.claude.LastResult(), "Red"), false)
}

func (w *workday) sitOutAnOutage() {
	const reply, draft = "Written while you were away.", "Now update the manual."
	w.begin("Write the changelog.", agentlab.Hold(), agentlab.Reply(reply))
	w.far.Wire.Unplug()
	w.far.Wire.Cut()
	w.awaitOffline()
	w.claude.Release()
	w.claude.See(w.pane, reply)
	must.Equal(w.t, send(w.t, w.Program, draft), notices.RemoteOffline)

	w.far.Wire.Plug() // and the tray comes back by itself
	w.hears(reply)
	w.awaitReady()
	w.Run("draft", "send")
	w.arrives(draft)
}

func (w *workday) remove() {
	bridge := func() []program.Process { return w.far.Processes(farProgram, "bridge") }
	must.Equal(w.t, len(bridge()) > 0, true)
	w.Run("remote", "remove", farhost.Name)
	desktop.Await(w.t, "the far processes to end", func() bool { return len(bridge()) == 0 })
	w.Await("its sessions to end", func(now protocol.Snapshot) bool { return len(now.Sessions) == 0 && len(now.Remotes) == 0 })
	must.Equal(w.t, len(w.listed()), 0)
}

func TestACommandWithNoShellReachesClaudeToo(t *testing.T) {
	t.Parallel()
	u, claude := withClaude(t, (*farhost.Host).Exec)
	claude.Next(agentlab.Reply("Heard in the container."))
	must.Equal(t, send(t, u.Program, "Say 'where' you are."), "")
	must.Contain(t, u.AwaitNotice(notices.AgentDone).Notice.Text, "Heard in the container.")
	must.Equal(t, claude.Prompts(), []string{"Say 'where' you are."})

	u.Quit()
	desktop.Await(t, "the far processes to end with the tray", func() bool { return len(u.far.Processes(farProgram, "bridge")) == 0 })
}
