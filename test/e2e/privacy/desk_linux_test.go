package privacy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
)

// dictate has notifications in place of the overlay, and no clipboard.
func dictate(u *user) {
	devices, speech := u.PlugDevices(), voice.Say(u.t, "Create a file about purple "+spokenWord)
	u.Env = append(u.Env, "DISPLAY=")
	u.start()
	u.hold(devices, speech)
	u.Await("the words", func(s protocol.Snapshot) bool { return strings.Contains(strings.ToLower(s.Draft.Text), spokenWord) })
	desktop.Await(u.t, "a notification of the draft", func() bool { return strings.Contains(u.notifications(), "Characters in the draft") })
	recogniser := u.Child("whisper-server")
	u.inspect(recogniser)

	u.op(protocol.OpTalkDown)
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
	must.Equal(u.t, syscall.Kill(int(recogniser), syscall.SIGKILL), nil)
	u.awaitFailure(notices.RecogniserFailed)
	u.op(protocol.OpTalkUp)

	u.run("say", draft)
	u.fails(notices.ClipboardUnavailable, "say", "Send it.")
	tooLong := strings.Repeat(draft, 2000)
	u.fails(notices.DraftTooLong, "draft", "set", tooLong)
	u.fails(notices.DraftTooLong, "say", tooLong)
	u.fails(notices.InputInvalid, "say", draft+"\xff")
	u.fails(notices.QuestionGone, "answer", voicelab.Heard)
}

func usePanel(u *user) {
	browserStarted := u.spy("xdg-open", "exit 1")
	u.start()
	u.fails(notices.PanelNoBrowser, "settings")
	browserStarted()

	page := chromium.Open(u.t, u.run("settings", "--print")+"&screen=draft")
	page.Fill("#draft-text", draft)
	u.AwaitDraft(draft)
	page.Fill("#draft-text", strings.Repeat(draft, 2000))
	page.See(".error", string(notices.DraftTooLong))
	wantNone(u.t, "the page's error", page.Text(".error"), markers)

	row := `[data-binding="` + u.ring + `"] `
	page.Use(`nav a[href="#bindings"]`, "")
	page.Use(row+"button", "Edit")
	page.Fill("[name=key]", keyringKey+" twice")
	page.Key(chromium.Enter)
	page.See("dialog .error", string(notices.KeyInvalid))
	page.Fill("[name=key]", keyringKey)
	page.Key(chromium.Enter)
	page.SeeNo("dialog")
	page.Use(row+"button", "Test")
	page.See(row+".error", string(notices.LiveProtocolUnsupported))
	wantNone(u.t, "the page", page.Received(), keys)

	var stored string
	page.Eval(&stored, "JSON.stringify([localStorage, sessionStorage, document.cookie, document.title, location.href])")
	wantNone(u.t, "the browser's storage", stored, markers)
}

func useAgents(u *user) {
	u.start()
	u.run("draft", "set", draft)
	must.Contain(u.t, u.run("draft", "send"), "Copied")

	path := fakeagent.Build(u.t)
	agent, agentStarted := fakeagent.Of(path), u.spy("agent", "exec "+path)
	proxy := u.Command("acp", "--", "agent")
	complaints, err := os.Create(filepath.Join(u.Folder, "proxy.log"))
	must.Equal(u.t, err, nil)
	defer complaints.Close()
	proxy.Stderr = complaints
	editor := fakeagent.NewEditor(u.t, proxy, u.Folder)
	agentStarted()
	u.AwaitSession(protocol.SessionIdle)
	send := func(want notices.Code, script ...fakeagent.Step) {
		u.Forget()
		agent.Next(script...)
		u.run("draft", "set", draft)
		u.Do(protocol.Command{Op: protocol.OpDraftSend})
		u.AwaitNotice(want)
	}
	editor.Write(`{"method":"session/prompt","params":"` + draft + "\n")
	send(notices.AgentDone, fakeagent.Say(draft))
	send(notices.SendFailed, fakeagent.Fail(draft))
	send(notices.AgentFailed, fakeagent.Say(draft), fakeagent.Update(`"`+draft), fakeagent.Fail(draft))
	send(notices.AgentQuestion, fakeagent.Ask(draft, voicelab.Heard, "Other"), fakeagent.Hold())
	u.run("say", voicelab.Heard)
	u.run("draft", "set", draft)
	agent.Kill()
	u.AwaitNotice(notices.AgentGone)
	u.fails(notices.AgentGone, "draft", "send")
	desktop.Await(u.t, "a notification of its end", func() bool { return strings.Contains(u.notifications(), notices.AgentGone.Sentence()) })

	// An agent has the environment of whatever started it, where its own key may well be, and nothing of the tray's.
	for _, wrapper := range []string{"run", "acp"} {
		cmd := u.Command(wrapper, "--", "env")
		cmd.Env = append(cmd.Env, keyVariables[0])
		environment, _ := cmd.Output()
		must.Equal(u.t, found(string(environment), markers), []string{variableKey})
	}
}

// standIn draws Claude Code's prompt, and reports the line that it is given. It is bash under another name.
const standIn = `mkdir -p ~/.claude/sessions; echo '{"status":"idle"}' >~/.claude/sessions/$$.json
printf '\e[H────────\n❯ \n────────\e[2;3H'
echo '{"hook_event_name":"SessionStart"}' | "$0" hook claude
read -r line
echo "{\"hook_event_name\":\"UserPromptSubmit\",\"prompt\":\"$line\"}" | "$0" hook claude
read -r never`

func pasteIntoTmux(u *user) {
	u.start()
	shell := filepath.Join(u.Folder, "standin")
	must.Equal(u.t, os.Symlink("/bin/bash", shell), nil)
	tmux := func(args ...string) string {
		cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(u.Folder, "tmux")}, args...)...)
		cmd.Env = u.Command().Env
		_, _ = cmd.StdinPipe() // a control client would leave at the end of its input
		out, err := cmd.Output()
		must.Equal(u.t, err, nil)
		return string(out)
	}
	server, err := strconv.Atoi(strings.TrimSpace(tmux("new-session", "-dPF", "#{pid}", shell, "--norc", "-c", standIn, program.Binary(u.t))))
	must.Equal(u.t, err, nil)
	defer tmux("kill-server")
	u.Await("a session that can be written to", func(s protocol.Snapshot) bool { return s.Session != nil && !s.Session.CopyOnly })

	u.run("draft", "set", draft)
	send := u.Command("draft", "send")
	func() { // a frozen server keeps the tray's client alive to be looked at
		must.Equal(u.t, syscall.Kill(server, syscall.SIGSTOP), nil)
		defer func() { _ = syscall.Kill(server, syscall.SIGCONT) }()
		must.Equal(u.t, send.Start(), nil)
		u.inspect(u.Child("tmux"))
	}()
	must.Equal(u.t, send.Wait(), nil)
	must.Contain(u.t, tmux("capture-pane", "-p"), draft)
	commands := tmux("-C", "attach-session", ";", "show-messages", ";", "detach-client") // which needs a client
	must.Contain(u.t, commands, "load-buffer")
	wantNone(u.t, "tmux's arguments or buffers", commands+tmux("list-buffers"), markers)
}
