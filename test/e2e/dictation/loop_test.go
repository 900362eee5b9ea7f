package dictation_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
	"earshot/test/testkit/voice"
)

func TestTalkARequestIntoARealAgent(t *testing.T) {
	desktop.Start(t, exec.Command("xterm", "-T", "editor"))
	editor := desktop.AwaitWindow(t, "--name", "^editor$")
	desktop.Activate(t, editor)
	u := atKeyboard(t)
	lab := agentlab.New(t, agentlab.OpenCode)
	agent := lab.ACP(program.Binary(t), "acp", "--")
	agent.Env = append(agent.Env, u.Env...)
	fakeagent.NewEditor(t, agent, lab.Folder)
	must.Contain(t, u.AwaitSession(protocol.SessionIdle).Name, "OpenCode")

	// The recording has no silence at either end.
	const request = "Create a file about purple elephants"
	draft := u.Say(request).Draft.Text
	talker.SameWords(t, draft, request)
	desktop.Await(t, "the overlay", func() bool { return overlayWindow(t) != "" })
	must.Equal(t, desktop.Run(t, "xdotool", "getwindowfocus"), editor)

	must.Equal(t, u.Say("Don't send it yet.").Draft.Text, draft)
	must.Equal(t, len(lab.Prompts()), 0)

	file := filepath.Join(lab.Folder, "animals.txt")
	lab.Next(agentlab.WriteFile(file, "trunk"), agentlab.Reply("I wrote animals.txt."))
	u.Say("Send it.")
	must.Contain(t, u.AwaitNotice(notices.AgentDone).Notice.Text, "I wrote animals.txt.")
	must.Equal(t, lab.Prompts(), []string{draft})
	written, _ := os.ReadFile(file)
	must.Equal(t, string(written), "trunk")
	must.Equal(t, progress(u.History()), []string{"sent", "working", "done"})

	u.Say("Send it.")
	u.AwaitNotice(notices.DraftEmpty)

	talker.SameWords(t, u.Say("Send a request to the API.").Draft.Text, "send a request to the API")
	talker.SameWords(t, u.Hold(withPause(t, "Send it", "1.2", "to the logger.")).Draft.Text, "send a request to the API send it to the logger")
	must.Equal(t, u.Now().Send.State, protocol.SendIdle)
	must.Equal(t, lab.Prompts(), []string{draft})

	// The Send button, which must not take focus either.
	second := u.Now().Draft.Text
	clickSend(t, u)
	u.AwaitNotice(notices.AgentDone)
	must.Equal(t, lab.Prompts(), []string{draft, second})
	must.Equal(t, desktop.Run(t, "xdotool", "getwindowfocus"), editor)

	u.Quit()
	for _, words := range []string{"purple elephants", "to the logger"} {
		if len(program.FilesWith(t, lab.Home, words)) == 0 {
			t.Errorf("the search does not even find %q in the agent's own history", words)
		}
		leaks := slices.DeleteFunc(program.FilesWith(t, os.Getenv("DESKTOP_DIR"), words), func(path string) bool {
			return strings.HasPrefix(path, lab.Home)
		})
		if len(leaks) > 0 || strings.Contains(u.Log(), words) {
			t.Errorf("%q reached the log or %v", words, leaks)
		}
	}
}

// progress lists what the overlay was given to show, each the first time.
func progress(history []program.Seen) (steps []string) {
	for _, seen := range history[1:] {
		add := func(step string, shown bool) {
			if shown && !slices.Contains(steps, step) {
				steps = append(steps, step)
			}
		}
		add("sent", seen.Notice != nil && seen.Notice.Code == notices.Sent)
		add("working", seen.Session.State == protocol.SessionWorking)
		add("done", seen.Notice != nil && seen.Notice.Code == notices.AgentDone)
	}
	return steps
}

// clickSend tries until it works, because the overlay ignores a click on a button that has only just changed.
func clickSend(t *testing.T, u *talker.User) {
	u.Forget()
	desktop.Await(t, "the click on Send", func() bool {
		if at := overlayBounds(t); !at.Empty() {
			desktop.Run(t, "xdotool", "mousemove", "0", "0", "mousemove", strconv.Itoa(at.Max.X-50), strconv.Itoa(at.Max.Y-28), "click", "1", "sleep", "0.5")
		}
		return u.Now().Draft.Text == "" || u.Now().Send.State != protocol.SendIdle
	})
}

func TestHandsFreeDictation(t *testing.T) {
	t.Parallel()
	u, devices := apart(t)
	agent := u.AttachAgent()
	u.Run("call", "start")
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })

	devices.Play(withPause(t, "Open the settings window,", "0.3", "and remove the second button."))
	talker.SameWords(t, u.Await("a draft", func(s protocol.Snapshot) bool { return s.Draft.Text != "" }).Draft.Text, "open the settings window and remove the second button")

	devices.Play(withPause(t, "Send it", "1.2", "to the logger."))
	draft := u.Await("the rest", func(s protocol.Snapshot) bool { return strings.Contains(s.Draft.Text, "logger") }).Draft.Text
	talker.SameWords(t, draft, "open the settings window and remove the second button send it to the logger")
	must.Equal(t, len(agent.Prompts()), 0)

	u.Forget()
	devices.Play(voice.Say(t, "Send it."))
	u.AwaitNotice(notices.AgentDone)
	must.Equal(t, agent.Prompts(), []string{draft})
	if !slices.ContainsFunc(u.History(), func(s program.Seen) bool { return s.Send.State == protocol.SendCountdown }) {
		t.Error("a hands-free command was sent without a countdown")
	}
	u.Run("call", "end")
	u.Await("a free microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicFree && s.Call.State == protocol.CallIdle })
}

func TestAQuestionIsAnsweredByVoice(t *testing.T) {
	t.Parallel()
	u, _ := apart(t)
	agent := u.AttachAgent()
	agent.Next(fakeagent.Ask("Which colour?", "Red", "Blue"))
	u.Run("say", "Paint the button. Send it.")
	u.AwaitNotice(notices.AgentQuestion)
	u.Say("The second option.")
	u.AwaitNotice(notices.AgentDone)
	must.Equal(t, agent.Replies(), []string{"Blue"})
}

func TestWithNoAgentSendCopies(t *testing.T) {
	t.Parallel()
	earshot := program.New(t)
	earshot.Start()
	must.Contain(t, earshot.Run("say", "修复登录测试。发送"), "Copied")
	must.Equal(t, desktop.Run(t, "xclip", "-o", "-selection", "clipboard"), "修复登录测试。")
}
