//go:build linux

package apiagents_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

const bilingual = "请写一个问候文件。\n\n  Then check it: \"quotes\", `ticks`, $HOME, a\\b and 🙂\n最后一行"

// habits are what differs between the two terminal interfaces.
type habits struct {
	permission    string   // on the screen while the dialog is open
	interrupt     []string // the keys that stop a turn
	plans         bool     // it has a tool for that by default
	asksAndGoesOn bool     // the answer to its question is a prompt
	// worker is the process that takes a prompt.
	worker func(*rig, *seat) int
}

func TestCodex(t *testing.T) {
	t.Parallel()
	r := newRig(t, agentlab.Codex)
	h := habits{permission: "Yes, proceed", interrupt: []string{agentlab.Escape}, asksAndGoesOn: true, worker: func(r *rig, _ *seat) int {
		var daemon struct{ PID int }
		file, _ := os.ReadFile(filepath.Join(r.lab.Home, ".codex", "app-server-daemon", "daemon.pid"))
		must.Equal(t, json.Unmarshal(file, &daemon), nil)
		return daemon.PID
	}}
	seats := r.series(h)
	third := seats[2]

	r.step("the user's threads do not carry Earshot's name", func() {
		logs, _ := filepath.Glob(filepath.Join(r.lab.Home, ".codex", "sessions", "*", "*", "*", "*.jsonl"))
		first, _ := os.ReadFile(logs[0])
		must.Contain(t, string(first), `"originator":"codex-tui"`)
	})
	r.step("a turn is not done while its sub-agent works", func() {
		r.focus(third)
		r.send("in the background", agentlab.Background("SECRET-REPORT"), agentlab.Reply("Started it."))
		third.See(t, "Started it.")
		must.Equal(t, r.Status().Session.State, protocol.SessionWorking)
		r.lab.Release()
		r.awaitDone("Started it.")
	})
	r.step("a Codex that runs without the daemon is not taken for a dead thread's terminal", func() {
		alone := seats[0]
		alone.Run(t, third.folder, "codex", "--no-daemon")
		alone.AwaitAgent(t)
		third.Kill(t)
		r.AwaitNotice(notices.AgentGone)
		r.Await("no session", func(now protocol.Snapshot) bool { return len(live(now)) == 0 })
	})
	r.step("a resumed thread is a session again", func() {
		third.Run(t, third.folder, "codex", "resume", "--last")
		third.See(t, "Started it.")
		r.find(third)
		r.focus(third)
		r.send("resumed", agentlab.Reply("Back again."))
		r.awaitDone("Back again.")
		third.See(t, "Back again.")
	})
	r.step("a daemon that starts again is found again", func() {
		must.Equal(t, syscall.Kill(h.worker(r, third), syscall.SIGKILL), nil)
		r.Await("no session", func(now protocol.Snapshot) bool { return len(live(now)) == 0 })
		r.focus(r.join(r.launch(r.lab.Pty(t), r.lab.Folders[1])))
		r.send("hello again", agentlab.Reply("A new daemon."))
		r.awaitDone("A new daemon.")
	})
}

func TestOpenCode(t *testing.T) {
	t.Parallel()
	r := newRig(t, agentlab.OpenCode)
	seats := r.series(habits{
		permission: "Allow once", interrupt: []string{agentlab.Escape, agentlab.Escape}, plans: true,
		worker: func(_ *rig, s *seat) int { return s.AgentPIDs()[0] },
	})
	third := seats[2]

	r.focus(third)
	r.step("an approval in the shape of a question", func() { r.approvalAsQuestion(third) })
	r.step("a question in two parts, one with several picks", func() {
		r.send("ask twice", agentlab.AskParts(
			agents.Part{Text: "Which size?", Options: []string{"Small", "Large"}},
			agents.Part{Text: "Which toppings?", Options: []string{"Olives", "Ham", "Basil"}, Multiple: true},
		), agentlab.Reply("Ordered."))
		r.AwaitNotice(notices.AgentQuestion)
		r.Run("answer", "Large", "Olives", "Basil")
		r.awaitDone("Ordered.")
		must.Contain(t, r.lab.LastResult(), "Olives, Basil")
	})
	r.step("a prompt goes to the agent that is selected", func() {
		third.Type(t, "\t")
		third.See(t, "Plan · ")
		r.send("only plan", agentlab.Reply("Planned."))
		r.awaitDone("Planned.")
		third.See(t, "▣  Plan · ")
	})
	r.step("over ACP it is one session, not two", func() {
		third.Kill(t)
		r.Await("no session", func(now protocol.Snapshot) bool { return len(live(now)) == 0 })
		editor := fakeagent.NewEditor(t, r.lab.ACP(program.Binary(t), "acp", "--"), r.lab.Folder)
		must.Equal(t, editor.Prompt("from the editor")(), "end_turn")
		r.find(&seat{folder: r.lab.Folder})
		must.Equal(t, len(live(r.Status())), 1)
	})
	r.step("an OpenCode without the calls that we know gets the clipboard", func() {
		runSetup(t, program.Binary(t), r.lab.Env, "--remove", "--yes")
		folder := filepath.Join(r.lab.Home, "elsewhere")
		r.lab.Env = append(r.lab.Env, "OPENCODE_CONFIG_DIR="+folder)
		runSetup(t, program.Binary(t), r.lab.Env, "opencode", "--yes")
		wrapPlugin(t, folder, "{...api, state: {}}")
		r.Forget()
		future := r.join(r.launch(r.lab.Pty(t), r.lab.Folders[1]))
		r.AwaitNotice(notices.AgentUnrecognised)
		r.focus(future)
		r.prompts(func() {
			r.do(protocol.Command{Op: protocol.OpDraftSet, Text: bilingual})
			r.do(protocol.Command{Op: protocol.OpDraftSend})
			must.Equal(t, r.AwaitNotice(notices.Copied).Session.CopyOnly, true)
		})
		must.Equal(t, desktop.Run(t, "xclip", "-o", "-selection", "clipboard"), bilingual)
	})
}

// series is what both agents must do, in tmux and in a bare terminal. It kills the first two of its three agents.
func (r *rig) series(h habits) (seats [3]*seat) {
	tmux := r.lab.Tmux(r.t)
	seats[0] = r.join(r.launch(tmux.Window(r.t), r.lab.Folders[0]))
	seats[1], seats[2] = r.launch(r.lab.Pty(r.t), r.lab.Folders[1]), r.launch(r.lab.Pty(r.t), r.lab.Folders[2])
	r.join(seats[1])
	r.join(seats[2])

	for i, place := range []string{"tmux", "bare"} {
		s := seats[i]
		r.focus(s)
		r.step(place+": a draft arrives once and whole, and its turn is reported", func() { r.writeAFile(h, s) })
		r.step(place+": a question by voice, then a permission that is left alone", func() { r.questionThenPermission(h, s) })
		r.step(place+": half-typed text and a leading !", func() { r.plainText(s) })
		r.step(place+": focus moves during the send", func() { r.focusMoves(h, s, seats) })
	}
	third := seats[2]
	r.focus(third)
	r.step("a turn typed in the agent, a failure, a sub-agent and Esc", func() { r.otherEndings(h, third) })
	r.step("sessions reappear, with their open question", func() { r.restart(h, seats) })
	r.step("a new conversation is still one session", func() {
		third.Prompt(r.t, "/new")
		third.Await(r.t, "an empty conversation", func(screen string) bool { return !strings.Contains(screen, "After the restart.") })
		third.AwaitAgent(r.t)
		r.find(third)
		r.focus(third)
		r.send("a fresh start", agentlab.Reply("In the new one."))
		r.awaitDone("In the new one.")
		r.restartWithDraft(third)
		third.See(r.t, "In the new one.")
		must.Equal(r.t, strings.Contains(third.Screen(), "After the restart."), false)
	})
	r.step("focus follows the window", func() { r.windowTakesFocus(tmux, seats[0]) })
	for _, s := range seats[:2] {
		r.step("the agent is killed", func() { r.killed(s) })
	}
	return seats
}

func (r *rig) writeAFile(h habits, s *seat) {
	file := filepath.Join(s.folder, "hello.txt")
	r.prompts(func() {
		r.send(bilingual, agentlab.Hold(), agentlab.Plan("Write", "Check"), agentlab.WriteFile(file, "你好"),
			agentlab.Progress(1, "Write", "Check"), agentlab.Hold(), agentlab.Reply("I wrote hello.txt."))
		r.AwaitSession(protocol.SessionWorking)
		r.lab.Release()
		plan := r.AwaitNotice(notices.AgentApproval).Plan
		s.See(r.t, h.permission)
		s.PressUntil(r.t, agentlab.Enter, h.permission)
		if h.plans {
			must.Equal(r.t, plan, &protocol.Plan{Step: "Write", Total: 2})
			r.Await("the second step", func(now protocol.Snapshot) bool { return now.Plan != nil && now.Plan.Step == "Check" })
		}
		r.AwaitSession(protocol.SessionWorking)
		r.lab.Release()
		r.awaitDone("I wrote hello.txt.")
	}, bilingual)
	s.See(r.t, "I wrote hello.txt.")
	written, _ := os.ReadFile(file)
	must.Equal(r.t, string(written), "你好")
	must.Equal(r.t, r.Notices(), []notices.Code{notices.Sent, notices.AgentApproval, notices.AgentDone})
	must.Equal(r.t, r.Now().Draft.Text, "")
}

func (r *rig) questionThenPermission(h habits, s *seat) {
	file := filepath.Join(s.folder, "unapproved.txt")
	r.ask(h, "pick a colour", agentlab.Ask("Which colour?", "Crimson", "Turquoise"), agentlab.WriteFile(file, "no"))
	question := r.AwaitNotice(notices.AgentQuestion).Question
	must.Equal(r.t, []any{len(question.Parts), question.Parts[0].Text, question.Parts[0].Options}, []any{1, "Which colour?", []string{"Crimson", "Turquoise"}})
	s.See(r.t, "Crimson")
	r.do(protocol.Command{Op: protocol.OpSay, Text: "turquoise"})
	r.AwaitNotice(notices.AgentApproval)
	s.See(r.t, h.permission)
	must.Contain(r.t, r.answerGiven(h), `\"Turquoise\"`)

	must.Equal(r.t, r.Do(protocol.Command{Op: protocol.OpAnswer, ID: question.ID, Labels: []string{"Crimson"}}), notices.QuestionGone)
	r.do(protocol.Command{Op: protocol.OpSay, Text: "yes, go ahead and write it"})
	r.Do(protocol.Command{Op: protocol.OpSay, Text: "send it"})
	r.AwaitNotice(notices.SendWaiting)
	must.Contain(r.t, s.Screen(), h.permission)

	s.PressUntil(r.t, agentlab.Escape, h.permission)
	r.AwaitNotice(notices.SendReturned)
	r.AwaitSession(protocol.SessionIdle)
	must.Equal(r.t, strings.Contains(strings.Join(r.lab.Prompts(), ""), "go ahead"), false)
	must.Equal(r.t, r.Now().Draft.Text, "yes, go ahead and write it")
	r.wantNoFile(file)
}

// ask sends a prompt that makes the model ask, and take one more step when it has the answer.
func (r *rig) ask(h habits, text string, question, then agentlab.Step) {
	if h.asksAndGoesOn {
		r.send(text, question, agentlab.Reply("Meanwhile."))
		r.AwaitNotice(notices.AgentDone)
		r.lab.Next(then)
	} else {
		r.send(text, question, then)
	}
}

// answerGiven is what the model has last been told of an answer, as a quoted string.
func (r *rig) answerGiven(h habits) string {
	if prompts := r.lab.Prompts(); h.asksAndGoesOn {
		return strconv.Quote(prompts[len(prompts)-1])
	}
	return r.lab.LastResult()
}

func (r *rig) approvalAsQuestion(s *seat) {
	r.send("ask for leave", agentlab.Ask("Push to main?", "Allow", "Deny"), agentlab.Reply("Left alone."))
	must.Contain(r.t, r.AwaitNotice(notices.AgentApproval).Notice.Text, "Push to main?")
	s.See(r.t, "2. Deny")
	must.Equal(r.t, r.Do(protocol.Command{Op: protocol.OpAnswer, Labels: []string{"Allow"}}), notices.QuestionGone)
	s.PressUntil(r.t, "2", "2. Deny")
	r.awaitDone("Left alone.")
	must.Contain(r.t, r.lab.LastResult(), "Deny")
}

func (r *rig) wantNoFile(path string) {
	r.t.Helper()
	if _, err := os.Stat(path); err == nil {
		r.t.Fatalf("%s was written", path)
	}
}

func (r *rig) plainText(s *seat) {
	s.Type(r.t, "half typed")
	s.See(r.t, "half typed")
	for _, text := range []string{"!touch ran-in-a-shell", "/init\x1b[201~\rnow"} {
		r.prompts(func() {
			r.send(text, agentlab.Reply("Only text."))
			r.awaitDone("Only text.")
		}, text)
	}
	must.Contain(r.t, s.Screen(), "half typed")
	s.Type(r.t, agentlab.CtrlU)
	r.wantNoFile(filepath.Join(s.folder, "ran-in-a-shell"))
}

func (r *rig) focusMoves(h habits, own *seat, seats [3]*seat) {
	text, worker := "only for "+filepath.Base(own.folder), h.worker(r, own)
	r.prompts(func() {
		r.lab.Next(agentlab.Reply("Answer " + text))
		r.do(protocol.Command{Op: protocol.OpDraftSet, Text: text})
		must.Equal(r.t, syscall.Kill(worker, syscall.SIGSTOP), nil)
		send := r.Command("draft", "send")
		must.Equal(r.t, send.Start(), nil)
		r.Await("the send to be under way", func(now protocol.Snapshot) bool { return now.Send.State == protocol.SendDelivering })
		r.focus(seats[2])
		must.Equal(r.t, r.count(notices.Sent), 0)
		must.Equal(r.t, syscall.Kill(worker, syscall.SIGCONT), nil)
		must.Equal(r.t, send.Wait(), nil)
		own.See(r.t, "Answer "+text)
	}, text)
	r.Await("every session to rest", func(now protocol.Snapshot) bool {
		for _, session := range now.Sessions {
			if session.State != protocol.SessionIdle {
				return false
			}
		}
		return true
	})
	r.AwaitNotice(notices.SessionFinished)
	must.Equal(r.t, r.Notices(), []notices.Code{notices.Sent, notices.SessionFinished})
	for _, s := range seats {
		must.Equal(r.t, strings.Contains(s.Screen(), text), s == own)
	}
}

func (r *rig) otherEndings(h habits, s *seat) {
	r.lab.Next(agentlab.Reply("You typed that."))
	s.Prompt(r.t, "typed by hand")
	r.awaitDone("You typed that.")

	r.send("fail please", agentlab.Fail())
	must.Contain(r.t, r.AwaitNotice(notices.AgentFailed).Notice.Text, "("+agentlab.Refusal+")")
	r.AwaitSession(protocol.SessionIdle)

	r.send("delegate", agentlab.SubAgent("SECRET-REPORT"), agentlab.Reply("The parent's word."))
	r.awaitDone("The parent's word.")
	must.Equal(r.t, r.Notices(), []notices.Code{notices.Sent, notices.AgentDone})
	for _, seen := range r.History() {
		shown, _ := json.Marshal(seen.Snapshot)
		must.Equal(r.t, strings.Contains(string(shown), "SECRET-REPORT") || len(seen.Sessions) != 3, false)
	}

	r.send("never mind", agentlab.Hold())
	desktop.Await(r.t, "the model to be asked", func() bool { return strings.HasSuffix(strings.Join(r.lab.Prompts(), ""), "never mind") })
	for _, key := range h.interrupt {
		s.See(r.t, "interrupt")
		s.Type(r.t, key)
		s.Await(r.t, "the key to count", func(screen string) bool {
			return strings.Contains(screen, "again to interrupt") || strings.Contains(screen, "interrupted")
		})
	}
	r.AwaitNotice(notices.AgentInterrupted)
	r.AwaitSession(protocol.SessionIdle)
}

func (r *rig) restart(h habits, seats [3]*seat) {
	r.ask(h, "ask and wait", agentlab.Ask("Which way?", "North", "South"), agentlab.Reply("After the restart."))
	r.AwaitNotice(notices.AgentQuestion)
	r.Kill()
	r.Start()
	for _, s := range seats {
		before := s.id
		r.find(s)
		must.Equal(r.t, s.id, before)
	}
	r.focus(seats[2])
	question := r.Await("the question", func(now protocol.Snapshot) bool { return now.Question != nil }).Question
	r.do(protocol.Command{Op: protocol.OpAnswerChoose, ID: question.ID, Text: "South"})
	r.awaitDone("After the restart.")
	must.Contain(r.t, r.answerGiven(h), `\"South\"`)
	seats[2].See(r.t, "After the restart.")
}

// restartWithDraft runs while Codex still has the conversation from before /new loaded.
func (r *rig) restartWithDraft(s *seat) {
	const text = "kept through a restart"
	r.do(protocol.Command{Op: protocol.OpDraftSet, Text: text})
	r.Quit()
	r.Start()
	r.Await("the draft with its session", func(now protocol.Snapshot) bool {
		return now.Session != nil && now.Session.ID == s.id && !now.Session.Gone && now.Draft.Text == text
	})
	r.find(s) // the old conversation has not come back as a second session
	r.lab.Next(agentlab.Reply("Still the new one."))
	r.do(protocol.Command{Op: protocol.OpDraftSend})
	r.awaitDone("Still the new one.")
	s.See(r.t, "Still the new one.")
}

// oneWindow keeps the two agents' tests from raising a window over each other's.
var oneWindow = make(chan struct{}, 1)

func (r *rig) windowTakesFocus(tmux *agentlab.Tmux, s *seat) {
	oneWindow <- struct{}{}
	defer func() { <-oneWindow }()
	window := tmux.Attach(r.t)
	window.See(r.t, "[0]") // tmux's status line
	window.Raise(r.t)
	r.Await("the window's session", func(now protocol.Snapshot) bool { return now.Session.ID == s.id })
	tmux.Run(r.t, "detach-client")
}

func (r *rig) killed(s *seat) {
	const text = "touch ran-in-bash"
	r.focus(s)
	before := r.Status().Sessions
	r.prompts(func() {
		r.do(protocol.Command{Op: protocol.OpDraftSet, Text: text})
		s.Kill(r.t)
		r.AwaitNotice(notices.AgentGone)
		must.Equal(r.t, r.Do(protocol.Command{Op: protocol.OpDraftSend}), notices.AgentGone)
	})
	for _, seen := range r.History() {
		for _, session := range seen.Sessions {
			if !slices.ContainsFunc(before, func(known protocol.Session) bool { return known.ID == session.ID }) {
				r.t.Fatalf("%+v appeared as the agent died", session)
			}
		}
	}
	must.Equal(r.t, r.Status().Draft.Text, text)
	must.Equal(r.t, strings.Contains(s.Screen(), text), false)
	r.wantNoFile(filepath.Join(s.folder, "ran-in-bash"))
	r.do(protocol.Command{Op: protocol.OpDraftClear})
}
