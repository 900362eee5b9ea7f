package acp_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"earshot/agents"
	"earshot/test/testkit/agentlab"
	fake "earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

func TestRealAgents(t *testing.T) {
	for _, c := range []struct {
		agent agentlab.Agent
		name  string
		plans bool
	}{
		{agentlab.OpenCode, "OpenCode", true},
		{agentlab.Gemini, "Gemini CLI", false},
	} {
		t.Run(c.agent.Name, func(t *testing.T) {
			t.Parallel()
			lab := agentlab.New(t, c.agent)
			y, wrapper := listeningTray(t)
			cmd := lab.ACP(wrapper...)
			cmd.Stderr = t.Output()
			editor := fake.NewEditor(t, cmd, lab.Folder)
			session := watch(t, y)
			wantList(t, []string{session.Info().Agent, session.Info().Folder}, c.name, lab.Folder)

			file := filepath.Join(lab.Folder, "hello.txt")
			lab.Next(agentlab.Plan("Write", "Check"), agentlab.WriteFile(file, "你好\n"), agentlab.Reply("I wrote hello.txt."))
			editor.HoldPermissions() // or one could come and go between two states
			approve := func() {
				session.expect(agents.UserInputRequired)
				editor.Approve()
				session.expect(agents.UserInputResolved)
			}
			session.send(bilingual)
			session.expect(agents.TurnStarted)
			if c.plans {
				wantList(t, []string{session.expect(agents.PlanUpdated).Plan[1].Text}, "Check")
			} else {
				approve() // it only asks to keep its to-do list
			}
			approve()
			done := session.expect(agents.TurnCompleted)
			written, _ := os.ReadFile(file)
			wantList(t, []string{done.Text, string(written)}, "I wrote hello.txt.", "你好\n")
			wantList(t, lab.Prompts(), bilingual)

			// Both have an /init command. The editor's prompt on top of this turn must not cancel it.
			lab.Next(agentlab.Hold(), agentlab.Reply("Just text."))
			sent := session.sendInBackground("/init")
			awaitLine(t, lab.Prompts, "/init")
			wait := editor.Prompt("typed")
			lab.Release()
			wantCode(t, receive(t, sent), "")
			wantList(t, []string{session.expect(agents.TurnStarted, agents.TurnCompleted).Text, wait()}, "Just text.", "end_turn")
			session.expect(agents.TurnStarted, agents.TurnCompleted)

			lab.Next(agentlab.WriteFile(file, "unapproved"))
			session.send("write it again")
			session.expect(agents.TurnStarted, agents.UserInputRequired)
			wantCode(t, session.Stop(t.Context()), "")
			session.expect(agents.UserInputResolved, agents.TurnInterrupted)

			lab.Next(agentlab.Hold())
			sent = session.sendInBackground("never mind")
			awaitLine(t, lab.Prompts, "never mind")
			editor.Cancel()
			wantCode(t, receive(t, sent), "")
			session.expect(agents.TurnStarted, agents.TurnInterrupted)
			wantList(t, lab.Prompts(), bilingual, "Request: /init", "typed", "write it again", "never mind")
			written, _ = os.ReadFile(file)
			wantList(t, []string{string(written)}, "你好\n")
			must.Equal(t, session.Info().Steers, false)

			wantCode(t, syscall.Kill(childOf(t, cmd.Process.Pid), syscall.SIGKILL), "")
			session.expectGone()
		})
	}
}

func TestRealAgentsInATerminal(t *testing.T) {
	t.Run("opencode", func(t *testing.T) { writeFromATerminal(t, agentlab.OpenCode, "1", "Allow once") })
	t.Run("gemini", func(t *testing.T) { writeFromATerminal(t, agentlab.Gemini, "2", "Allow") })
}

func writeFromATerminal(t *testing.T, agent agentlab.Agent, number, option string) {
	t.Parallel()
	lab := agentlab.New(t, agent)
	y, wrapper := listeningTray(t)
	term := openTerminal(t, lab.ACP(wrapper...))
	file := filepath.Join(lab.Folder, "hello.txt")
	lab.Next(agentlab.WriteFile(file, "hello"), agentlab.Reply("I wrote it."))
	watch(t, y).send("write a greeting")
	term.see("| hello")
	term.see(number + ". " + option + "\r")
	term.press(number + "\n")
	term.see("I wrote it.")
	term.see("[done]")
	written, _ := os.ReadFile(file)
	wantList(t, []string{string(written)}, "hello")
	term.press(ctrlD)
	term.wantExit(0)
}

func childOf(t *testing.T, pid int) int {
	lists, _ := filepath.Glob("/proc/" + strconv.Itoa(pid) + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		if child, err := strconv.Atoi(strings.TrimSpace(string(children))); err == nil {
			return child
		}
	}
	t.Fatal("the proxy has no child")
	return 0
}
