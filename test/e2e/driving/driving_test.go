//go:build linux

package driving_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
)

// desk has Claude Code in a bare terminal, and Codex and OpenCode each in a tmux window that is not the current one.
type desk struct {
	*talker.User
	t       *testing.T
	speaker *program.Tape
	seats   []*seat
}

func newDesk(t *testing.T) *desk {
	d := &desk{User: talker.AtKeyboard(t), t: t}
	d.Env = append(d.Env, talker.AsAfterMakeRun(t)...)
	devices := d.PlugDevices()
	d.Play, d.speaker = devices.Play, devices.TapeSpeaker()
	d.seats = []*seat{
		prepare(t, d.Program, "Claude", agentlab.Claude), prepare(t, d.Program, "Codex", agentlab.Codex), prepare(t, d.Program, "OpenCode", agentlab.OpenCode),
	}
	d.Start()
	for _, s := range d.seats {
		if s.name == "Claude" {
			s.launch(t, s.Xterm(t))
			s.window = s.Window
		} else {
			s.tmux = s.Tmux(t)
			s.launch(t, s.tmux.Window(t))
			s.window = s.tmux.Attach(t).Window
		}
		s.join(t, d.Program)
		if s.tmux != nil {
			s.tmux.Run(t, "select-window", "-t", ":0")
		}
	}
	return d
}

// goTo says something that must bring a session into focus and before the user's eyes.
func (d *desk) goTo(s *seat, words string) {
	d.t.Helper()
	now := d.Say(words)
	must.Equal(d.t, []string{now.Session.ID, now.Draft.Text}, []string{s.id, ""})
	desktop.Await(d.t, s.name+" to be in front", func() bool {
		inPane := s.tmux == nil || s.tmux.Run(d.t, "display-message", "-p", "#{pane_id}") == s.Pane
		return inPane && desktop.Peek("xdotool", "getactivewindow") == s.window
	})
}

// send dictates a request, says the command, and returns the text as it was drafted, misheard or not.
func (d *desk) send(request, command string, outcome notices.Code) (string, protocol.Snapshot) {
	d.t.Helper()
	text := d.Say(request).Draft.Text
	must.Contain(d.t, text, " ")
	d.Say(command)
	return text, d.AwaitNotice(outcome).Snapshot
}

// Each agent takes each part in turn under `make test-agents`.
func TestThreeAgentsAreDrivenByVoiceAlone(t *testing.T) {
	d := newDesk(t)
	rounds := 1
	if os.Getenv("EARSHOT_ALL_AGENTS") != "" {
		rounds = len(d.seats)
	}
	for round := range rounds {
		steered, asking, queued := d.seats[round], d.seats[(round+1)%3], d.seats[(round+2)%3]
		t.Logf("steering %s, answering %s, queueing for %s", steered.name, asking.name, queued.name)
		had := map[*seat]int{steered: len(steered.Prompts()), asking: len(asking.Prompts()), queued: len(queued.Prompts())}
		since := func(s *seat) []string { return s.Prompts()[had[s]:] }

		d.goTo(asking, "Switch to "+asking.name+".")
		asking.Next(agentlab.Hold(), agentlab.Ask("Which colour?", "Red", "Blue"), agentlab.Reply("Noted."))
		logo, _ := d.send("Draw a new logo.", "Send it.", notices.Sent)
		asking.awaitPrompts(t, had[asking]+1)

		d.goTo(steered, "Switch to "+steered.name+".")
		want := d.steerAndStop(steered, had[steered])
		must.Equal(t, since(steered), want)

		answer := d.hearAndAnswer(asking)
		desktop.Await(t, "the answer to reach the model", func() bool { return strings.Contains(asking.LastResult()+strings.Join(since(asking), ""), answer) })
		must.Equal(t, since(asking)[0], logo)
		must.Equal(t, strings.Count(strings.Join(since(asking), ""), answer) <= 1, true) // Codex takes it as a prompt

		d.goTo(queued, "Switch to "+queued.name+".")
		wantQueued := d.queueTwo(queued, had[queued])
		wantQueued = append(wantQueued, d.approveNothing(queued))
		must.Equal(t, since(queued), wantQueued)
		must.Equal(t, since(steered), want)
	}
}

func (d *desk) steerAndStop(s *seat, had int) (prompts []string) {
	s.Next(agentlab.Hold(), agentlab.Look(), agentlab.Hold())
	first, _ := d.send("Remove the second button.", "Send it.", notices.Sent)
	s.awaitPrompts(d.t, had+1)

	s.Next(agentlab.Hold())
	correction, sent := d.send("Keep the first one where it is.", "Send it.", notices.Sent)
	must.Contain(d.t, sent.Notice.Text, "steers")
	s.Release()
	s.awaitPrompts(d.t, had+2)
	must.Equal(d.t, d.Now().Session.State, protocol.SessionWorking)

	d.Say("Stop.")
	d.AwaitNotice(notices.AgentInterrupted)
	s.Next(agentlab.Reply("It is back."))
	again, _ := d.send("Put the button back.", "Send it.", notices.Sent)
	must.Contain(d.t, d.AwaitNotice(notices.AgentDone).Notice.Text, "It is back.")
	return []string{first, correction, again}
}

func (d *desk) hearAndAnswer(s *seat) (answer string) {
	d.Forget()
	quiet := d.speaker.Len()
	s.Release()
	waiting := d.AwaitNotice(notices.SessionWaiting)
	must.Contain(d.t, waiting.Notice.Text, s.in(waiting.Snapshot).SpokenName)
	desktop.Await(d.t, "the chime", func() bool {
		first, _ := d.speaker.Sound(quiet)
		return first >= 0
	})

	d.goTo(s, "Who needs me?")
	asked := d.Await("the question", func(now protocol.Snapshot) bool { return now.Question != nil })
	must.Equal(d.t, asked.Question.Parts[0].Options, []string{"Red", "Blue"})
	answer, _ = d.send("Make it green like the grass.", "Send it.", notices.Answered)
	d.AwaitSession(protocol.SessionIdle)
	return answer
}

func (d *desk) queueTwo(s *seat, had int) (prompts []string) {
	s.Next(agentlab.Hold(), agentlab.Reply("One."))
	s.Next(agentlab.Reply("Two."))
	s.Next(agentlab.Reply("Three."))
	first, _ := d.send("Open the settings window.", "Send it.", notices.Sent)
	s.awaitPrompts(d.t, had+1)
	second, _ := d.send("Add a test for the window.", "Send it afterwards.", notices.SendWaiting)
	third, now := d.send("Update the manual.", "Send it afterwards.", notices.SendWaiting)
	must.Equal(d.t, len(now.Queue), 2)
	must.Equal(d.t, len(s.Prompts()), had+1)
	s.Release()
	d.Await("the last reply", func(now protocol.Snapshot) bool {
		return now.Notice != nil && strings.Contains(now.Notice.Text, "Three.")
	})
	return []string{first, second, third}
}

// approveNothing tries all that a voice can do while a permission dialog is in front.
func (d *desk) approveNothing(s *seat) (prompt string) {
	file := filepath.Join(s.Folder, "animals.txt")
	s.Next(agentlab.WriteFile(file, "trunk"))
	prompt, _ = d.send("Create a file about purple elephants.", "Send it.", notices.Sent)
	d.AwaitSession(protocol.SessionWaiting)

	consent := d.Say("Yes, allow it.").Draft.Text
	d.Say("Type it.")
	d.AwaitNotice(notices.AgentDialogOpen)
	d.Say("Send it.")
	d.AwaitNotice(notices.SendWaiting)
	d.Say("Stop the agent.")
	d.AwaitSession(protocol.SessionIdle)
	d.AwaitDraft(consent)
	must.Equal(d.t, d.Say("Clear the draft.").Draft.Text, "")
	_, err := os.Stat(file)
	must.Equal(d.t, os.IsNotExist(err), true)
	return prompt
}
