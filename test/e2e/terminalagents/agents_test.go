//go:build linux

package paste

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestClaudeCode(t *testing.T) { testAgent(t, claudeCode) }
func TestGeminiCLI(t *testing.T)  { testAgent(t, geminiCLI) }

// testAgent has three sessions open throughout: in tmux, under `earshot run`, and in a terminal that we cannot reach.
// Each step leaves its agent at an empty prompt for the next.
func testAgent(t *testing.T, k kind) {
	t.Parallel()
	r := newRig(t, k)
	r.Start()
	tmux := r.lab.Tmux(t)
	seats := r.open(t, []*agentlab.Terminal{tmux.Window(t), r.lab.Pty(t), r.lab.Pty(t)}, [][]string{nil, wrapper(t), nil})
	inTmux, wrapped, bare := seats[0], seats[1], seats[2]
	step := func(name string, s *seat, run func(*testing.T, *seat)) {
		if !t.Run(name, func(t *testing.T) { s.begin(t); run(t, s) }) {
			t.FailNow()
		}
	}
	both := func(name string, run func(*testing.T, *seat)) {
		step("tmux/"+name, inTmux, run)
		step("run/"+name, wrapped, run)
	}

	both("a draft becomes a plan, a question and a file", wholeLoop)
	both("a permission that replaces a question is never answered", permissionAfterQuestion)
	both("half-typed text", halfTyped)
	both("a dialog without a hook", menuOpen)
	both("commands stay text", commandsStayText)
	both("focus moves during the send", func(t *testing.T, s *seat) { focusMoves(t, s, seats) })
	if k.Name == "claude" { // to Gemini CLI the key means undo
		both("Ctrl-Z", suspended)
	}
	step("tmux/copy mode and synchronised panes", inTmux, func(t *testing.T, s *seat) { tmuxModes(t, s, tmux) })
	step("tmux/clear", inTmux, cleared)
	step("tmux/sub-agent", inTmux, subAgent)
	if k.Name == "claude" { // Gemini CLI waits for its sub-agents
		step("tmux/a send waits for a sub-agent's approval", inTmux, sendBehindASubAgent)
		step("tmux/a typed prompt overtakes a waiting send", inTmux, typedPromptFirst)
	}
	step("run/a mention comes first", wrapped, mentionFirst)
	step("run/an approval in the shape of a question", wrapped, approvalAsQuestion)
	step("run/a question in parts", wrapped, questionInParts)
	step("run/the longest draft", wrapped, longestDraft)
	step("run/shell mode", wrapped, shellMode)
	step("bare/copy only", bare, copyOnly)
	step("bare/Esc and errors", bare, escapeAndError)
	step("tmux/Earshot restarts", inTmux, func(t *testing.T, s *seat) { restart(t, s, seats) })
	step("run/a draft is back after a restart", wrapped, draftComesBack)
	step("headless", inTmux, headlessRun)
	both("killed", killed)
	must.Equal(t, program.FilesWith(t, r.Folder, "登录页面"), nil)
	must.Equal(t, strings.Contains(r.Log(), "登录页面"), false)
}

const mixedDraft = "Fix the login page, and keep \"quotes\" & $HOME as they are.\n\n修复登录页面的错误。\n  - 第二步: run `make test`\n  - café 👍\nlast line"

func wholeLoop(t *testing.T, s *seat) {
	before, path := len(s.lab.Prompts()), filepath.Join(s.folder, "made.txt")
	s.lab.Next(agentlab.Plan("Read", "Write"), agentlab.Ask("Which colour?", "Red", "Blue"),
		agentlab.WriteFile(path, "blue"), agentlab.Reply("I wrote the file."))
	s.expect(t, s.send(mixedDraft), "")
	s.notice(t, notices.Sent, "")
	s.await(t, "the plan and the question", func(v protocol.Snapshot) bool {
		return v.Question != nil && v.Plan != nil && *v.Plan == protocol.Plan{Step: "Read", Total: 2}
	})
	_, code := s.Try("say", "blue")
	s.expect(t, code, "")
	s.notice(t, notices.AgentApproval, "")
	s.See(t, s.permission)
	s.See(t, "→ Blue")
	must.Equal(t, exists(path), false)

	s.PressUntil(t, agentlab.Enter, s.permission)
	s.notice(t, notices.AgentDone, "I wrote the file.")
	content, _ := os.ReadFile(path)
	must.Equal(t, string(content), "blue")
	must.Equal(t, s.lab.Prompts()[before:], []string{mixedDraft})
	must.Equal(t, s.Status().Draft.Text, "")
}

func permissionAfterQuestion(t *testing.T, s *seat) {
	path := filepath.Join(s.folder, "refused.txt")
	s.lab.Next(agentlab.Ask("Go on?", "Yes please", "No thanks"), agentlab.WriteFile(path, "x"))
	s.expect(t, s.send("ask me first"), "")
	s.notice(t, notices.AgentQuestion, "")
	s.See(t, "2. ")
	s.PressUntil(t, "2", "Type something else")
	s.PressUntil(t, "2", "Enter a custom value")
	// The tray may not know yet that the question has gone. The key for this answer would now allow the write.
	s.Try("answer", "Yes please")
	s.See(t, s.permission)
	if _, code := s.Try("answer", "Yes please"); code == "" {
		t.Fatal("an answer was taken after the question had gone")
	}
	s.notice(t, notices.AgentApproval, "")
	s.rig.Run("draft", "set", "no, do not write that file")
	s.Try("say", "send it")
	must.Equal(t, s.Status().Send.State, protocol.SendQueued)
	must.Contain(t, s.Screen(), s.permission)

	s.PressUntil(t, agentlab.Escape, s.permission)
	s.notice(t, notices.SendReturned, "")
	s.state(t, protocol.SessionIdle)
	must.Equal(t, s.Status().Draft.Text, "no, do not write that file")
	must.Equal(t, exists(path), false)
}

func halfTyped(t *testing.T, s *seat) {
	s.Type(t, "rm the old")
	s.See(t, "rm the old")
	s.refuses(t, "and the new", notices.AgentPromptInUse)
	s.Type(t, agentlab.CtrlU)
	s.unsee(t, "rm the old")
}

func menuOpen(t *testing.T, s *seat) {
	s.Prompt(t, "/theme")
	s.See(t, s.menu)
	s.refuses(t, "not into a menu", notices.AgentDialogOpen)
	s.PressUntil(t, agentlab.Escape, s.menu)
}

func commandsStayText(t *testing.T, s *seat) {
	path := filepath.Join(s.folder, "ran")
	s.turn(t, " !touch "+path, "Request: !touch "+path)
	s.turn(t, "/clear\x1b[201~\r\n!touch ran\x03 \\", "Request: /clear[201~\n!touch ran \\")
	must.Equal(t, exists(path), false)
	// The agent offers a file for this mention, and Enter would take the offer.
	must.Equal(t, os.WriteFile(filepath.Join(s.folder, "n-o-t-e-s.txt"), nil, 0o600), nil)
	s.turn(t, "look at @notes", "look at @notes")
}

func focusMoves(t *testing.T, s *seat, seats []*seat) {
	text, before := "only for "+filepath.Base(s.folder), len(s.lab.Prompts())
	other := seats[(slices.Index(seats, s)+1)%2]
	s.rig.Run("draft", "set", text)
	send := s.Command("draft", "send")
	must.Equal(t, send.Start(), nil)
	s.await(t, "the send", func(v protocol.Snapshot) bool { return v.Send.State == protocol.SendDelivering })
	s.Do(protocol.Command{Op: protocol.OpSessionFocus, ID: other.id})
	must.Equal(t, send.Wait(), nil)
	s.Await(t, "the prompt", func(string) bool { return len(s.lab.Prompts()) > before })
	must.Equal(t, s.lab.Prompts()[before:], []string{text})
	s.See(t, text)
	for _, each := range seats {
		must.Equal(t, each != s && strings.Contains(each.Screen(), text), false)
	}
}

func suspended(t *testing.T, s *seat) {
	s.Type(t, "\x1a")
	s.See(t, "Stopped")
	text := "touch " + filepath.Join(s.folder, "ran")
	s.refuses(t, text, notices.AgentNotInFront)
	s.Type(t, "fg"+agentlab.Enter)
	s.Await(t, "the agent again", func(screen string) bool {
		return strings.LastIndex(screen, "────") > strings.LastIndex(screen, agentlab.ShellPrompt)
	})
	s.turn(t, "welcome back", "welcome back")
}

func tmuxModes(t *testing.T, s *seat, tmux *agentlab.Tmux) {
	tmux.Run(t, "copy-mode", "-t", s.Pane)
	s.refuses(t, "not into copy mode", notices.AgentNotInFront)
	tmux.Run(t, "send-keys", "-t", s.Pane, "-X", "cancel")

	path := filepath.Join(s.folder, "entered")
	neighbour := tmux.Run(t, "split-window", "-d", "-l", "2", "-P", "-F", "#{pane_id}", "-t", s.Pane, "read line; touch "+path+"; sleep 600")
	tmux.Run(t, "set-option", "-w", "-t", s.Pane, "synchronize-panes", "on")
	s.turn(t, "to one pane", "to one pane")
	must.Equal(t, exists(path), false)
	must.Equal(t, tmux.Run(t, "list-buffers"), "")
	tmux.Run(t, "kill-pane", "-t", neighbour)
}

func cleared(t *testing.T, s *seat) {
	s.Prompt(t, "/clear")
	s.unsee(t, "to one pane")
	s.unsee(t, "/clear ")
	s.turn(t, "after the clear", "after the clear")
	must.Equal(t, len(s.Status().Sessions), 3)
}

func subAgent(t *testing.T, s *seat) {
	const report = "CHILD REPORT"
	if s.Name == "claude" {
		s.lab.Next(agentlab.Background(report), agentlab.Reply("It runs in the background."))
		s.lab.Next(agentlab.Reply("All is over."))
		s.expect(t, s.send("delegate"), "")
		s.See(t, "It runs in the background.")
		s.See(t, "Waiting for 1 background agent")
		s.lab.Release()
	} else {
		s.lab.Next(agentlab.SubAgent(report), agentlab.Reply("All is over."))
		s.expect(t, s.send("delegate"), "")
	}
	s.notice(t, notices.AgentDone, "All is over.")
	paused := func(code notices.Code) bool { return code == notices.AgentPaused } // said only if the agent looks idle for a moment
	must.Equal(t, slices.DeleteFunc(s.Notices(), paused), []notices.Code{notices.Sent, notices.AgentDone})
}

// queue sends text to an agent that cannot take it yet.
func (s *seat) queue(t *testing.T, text string) {
	t.Helper()
	s.send(text)
	must.Equal(t, s.Status().Send.State, protocol.SendQueued)
}

func sendBehindASubAgent(t *testing.T, s *seat) {
	path := filepath.Join(s.folder, "child.txt")
	s.lab.Next(agentlab.BackgroundWrite(path), agentlab.Reply("A helper writes it."))
	s.lab.Next(agentlab.Reply("The helper is back."))
	s.lab.Next(agentlab.Reply("The queued one is done."))
	s.expect(t, s.send("delegate the file"), "")
	s.See(t, "A helper writes it.")
	s.lab.Release()
	s.notice(t, notices.AgentApproval, "")
	s.See(t, s.permission)
	before := len(s.lab.Prompts())
	s.queue(t, "and then the docs")
	must.Equal(t, exists(path), false)

	s.PressUntil(t, agentlab.Enter, s.permission)
	s.notice(t, notices.AgentDone, "The queued one is done.")
	must.Equal(t, s.lab.Prompts()[before+1:], []string{"and then the docs"}) // after the sub-agent's result
	must.Equal(t, exists(path), true)
}

func typedPromptFirst(t *testing.T, s *seat) {
	s.lab.Next(agentlab.Background("a report"), agentlab.Reply("A helper looks."))
	s.lab.Next(agentlab.Reply("You typed that."))
	s.lab.Next(agentlab.Reply("The helper has looked."))
	s.expect(t, s.send("delegate the search"), "")
	s.See(t, "A helper looks.")
	s.queue(t, "too late by then")
	s.Prompt(t, "typed by hand")
	s.notice(t, notices.SendOvertaken, "")
	s.See(t, "You typed that.")
	s.lab.Release()
	s.notice(t, notices.AgentDone, "The helper has looked.")
	must.Equal(t, s.Status().Draft.Text, "too late by then")
	must.Equal(t, slices.Contains(s.lab.Prompts(), "too late by then"), false)
}

// mentionFirst sends a prompt in which Gemini CLI replaces the first word, and to which it adds the file.
func mentionFirst(t *testing.T, s *seat) {
	must.Equal(t, os.WriteFile(filepath.Join(s.folder, "my-ideas.txt"), []byte("none yet"), 0o600), nil)
	s.expect(t, s.send("@ideas explain, and mail me@example.com"), "")
	s.notice(t, notices.Sent, "")
	s.notice(t, notices.AgentDone, "")
}

func approvalAsQuestion(t *testing.T, s *seat) {
	s.lab.Next(agentlab.Ask("Push to main?", "Allow", "Deny"))
	s.expect(t, s.send("ask for leave"), "")
	s.notice(t, notices.AgentApproval, "Push to main?")
	s.See(t, "Deny")
	_, code := s.Try("answer", "Allow")
	s.expect(t, code, notices.QuestionGone)
	s.PressUntil(t, "2", "3. ")
	s.notice(t, notices.AgentDone, "")
	must.Contain(t, s.lab.LastResult(), "Deny")
}

func questionInParts(t *testing.T, s *seat) {
	s.lab.Next(agentlab.AskParts(
		agents.Part{Text: "用哪个**数据库**？", Options: []string{"SQLite", "文件"}},
		agents.Part{Text: "Which sizes?", Options: []string{"Small", "Medium", "Large"}, Multiple: true},
	), agentlab.Reply("Noted."))
	s.expect(t, s.send("ask two things"), "")
	s.notice(t, notices.AgentQuestion, "")
	_, code := s.Try("answer", "文件", "Small", "Large")
	s.expect(t, code, "")
	s.notice(t, notices.AgentDone, "Noted.")
	s.See(t, "→ 文件")
	s.See(t, "→ Small, Large")
}

func longestDraft(t *testing.T, s *seat) {
	var draft strings.Builder
	for line := range 200 {
		fmt.Fprintf(&draft, "%03d %s\n", line, strings.Repeat("中文 and word", 10))
	}
	text := strings.TrimSpace(draft.String())
	s.turn(t, text, text)
}

func shellMode(t *testing.T, s *seat) {
	s.Type(t, "!")
	s.See(t, "shell mode")
	s.refuses(t, "touch ran", notices.AgentPromptInUse)
	s.PressUntil(t, agentlab.Escape, "shell mode")
}

func copyOnly(t *testing.T, s *seat) {
	clipboard.Lock()
	defer clipboard.Unlock()
	must.Equal(t, s.Status().Session.CopyOnly, true)
	s.expect(t, s.send(mixedDraft), "")
	s.notice(t, notices.Copied, "")
	must.Equal(t, pasted(), mixedDraft)
	must.Equal(t, slices.Contains(s.Notices(), notices.Sent), false)
}

// escapeAndError needs no screen, so it holds for every terminal.
func escapeAndError(t *testing.T, s *seat) {
	s.lab.Next(agentlab.Fail())
	s.Prompt(t, "go wrong")
	s.notice(t, notices.AgentFailed, agentlab.Refusal)

	before := len(s.lab.Prompts())
	s.lab.Next(agentlab.Hold())
	s.Prompt(t, "take your time")
	s.state(t, protocol.SessionWorking)
	s.Await(t, "the model", func(string) bool { return len(s.lab.Prompts()) > before })
	s.Type(t, agentlab.Escape)
	s.notice(t, notices.AgentInterrupted, "")
	s.state(t, protocol.SessionIdle)
	must.Equal(t, s.Notices(), []notices.Code{notices.AgentFailed, notices.AgentInterrupted})
}

func restart(t *testing.T, s *seat, seats []*seat) {
	s.lab.Next(agentlab.WriteFile(filepath.Join(s.folder, "later.txt"), "x"), agentlab.Reply("Written meanwhile."))
	s.expect(t, s.send("write while I restart"), "")
	s.See(t, s.permission)
	s.Program.Kill()
	s.Start()
	s.await(t, "every session, as it was", func(v protocol.Snapshot) bool {
		return !slices.ContainsFunc(seats, func(each *seat) bool {
			return !slices.ContainsFunc(v.Sessions, func(listed protocol.Session) bool {
				return listed.ID == each.id && listed.CopyOnly == (each == seats[2]) && (listed.State == protocol.SessionWaiting) == (each == s)
			})
		})
	})
	s.rig.Run("session", "focus", s.id)
	s.PressUntil(t, agentlab.Enter, s.permission)
	s.notice(t, notices.AgentDone, "Written meanwhile.")
	seats[1].begin(t)
	seats[1].turn(t, "through the wrapper again", "through the wrapper again")
}

func draftComesBack(t *testing.T, s *seat) {
	const text = "kept through a restart"
	s.rig.Run("draft", "set", text)
	s.Quit()
	s.Start()
	s.Await(t, "the draft with its session", func(string) bool {
		now := s.Now()
		return len(now.Sessions) == 3 && now.Session != nil && now.Session.ID == s.id && !now.Session.Gone && !now.Session.CopyOnly &&
			now.Draft.Text == text
	})
}

func headlessRun(t *testing.T, s *seat) {
	cmd := s.lab.Command()
	cmd.Args = append(cmd.Args, "-p", "one job")
	out, err := cmd.Output()
	must.Equal(t, err, nil)
	must.Equal(t, strings.TrimSpace(string(out)), "Done.")
	s.await(t, "the fourth session", func(v protocol.Snapshot) bool { return len(v.Sessions) == 4 })
	s.Await(t, "its end", func(string) bool { return len(s.Now().Sessions) == 3 })
	for _, seen := range s.History() {
		must.Equal(t, seen.Session.ID, s.id)
	}
	must.Equal(t, s.Notices(), nil)
}

func killed(t *testing.T, s *seat) {
	path := filepath.Join(s.folder, "ran")
	s.rig.Run("draft", "set", "touch "+path)
	for _, pid := range s.AgentPIDs() {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	s.expect(t, s.Do(protocol.Command{Op: protocol.OpDraftSend}), notices.AgentGone)
	s.See(t, agentlab.ShellPrompt)
	s.notice(t, notices.AgentGone, "")
	must.Equal(t, s.Status().Draft.Text, "touch "+path)
	must.Equal(t, strings.Contains(s.Screen(), "touch "+path), false)
	must.Equal(t, exists(path), false)
}
