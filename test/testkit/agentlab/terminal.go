package agentlab

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/test/testkit/desktop"
)

// Keys for Terminal.Type.
const (
	Enter  = "\r"
	Escape = "\x1b"
	CtrlC  = "\x03"
	CtrlU  = "\x15"
)

// ShellPrompt is on the screen when bash waits for a command.
const ShellPrompt = "lab-shell$"

const columns, rows = 120, 40

// Terminal is an interactive bash with the lab's environment, in which an agent can be started.
// When the agent ends, the shell is back, as it is for a user.
type Terminal struct {
	// Window is the X window of an Xterm, and Pane the id of a tmux pane.
	Window, Pane string

	lab    *Lab
	mark   string // a variable that only this terminal's processes have
	screen func() string
	send   func(t testing.TB, keys string)
}

func (l *Lab) newTerminal() *Terminal { return &Terminal{lab: l, mark: "LAB_TERMINAL=" + rand.Text()} }

// shell is the command line that the terminal runs.
func (term *Terminal) shell() []string {
	return []string{"env", term.mark, "PS1=" + ShellPrompt + " ", "HISTFILE=", "bash", "--norc", "--noprofile"}
}

// Screen is the text that the terminal shows now.
func (term *Terminal) Screen() string { return term.screen() }

// Type sends keys as a keyboard would. Agents take a burst for a paste, so send Enter on its own, or use Prompt.
func (term *Terminal) Type(t testing.TB, keys string) {
	t.Helper()
	term.send(t, keys)
}

// PressUntil repeats a key, which an agent ignores while a dialog is new, until text has left the screen.
func (term *Terminal) PressUntil(t testing.TB, key, gone string) {
	t.Helper()
	due := time.Now().Add(500 * time.Millisecond)
	term.Await(t, "the end of "+gone, func(screen string) bool {
		open := strings.Contains(screen, gone)
		if open && time.Now().After(due) {
			term.Type(t, key)
			due = time.Now().Add(2 * time.Second)
		}
		return !open
	})
}

// See waits until text is on the screen.
func (term *Terminal) See(t testing.TB, text string) {
	t.Helper()
	term.Await(t, text, func(screen string) bool { return strings.Contains(screen, text) })
}

// Await waits until the screen satisfies met, and shows it if it never does.
func (term *Terminal) Await(t testing.TB, what string, met func(screen string) bool) {
	t.Helper()
	term.await(t, what, desktop.Patience, met)
}

func (term *Terminal) await(t testing.TB, what string, patience time.Duration, met func(screen string) bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !met(term.screen()); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %q on this screen:\n%s", what, term.screen())
		}
	}
}

// Prompt types one short line into the agent and submits it.
func (term *Terminal) Prompt(t testing.TB, line string) {
	t.Helper()
	term.Type(t, line)
	term.See(t, line)
	// Gemini CLI and Codex read an Enter that closely follows other keys as part of a paste.
	time.Sleep(200 * time.Millisecond)
	term.Type(t, Enter)
}

// Run types a command into the shell, on a cleared screen, and does not wait for it.
func (term *Terminal) Run(t testing.TB, folder string, command ...string) {
	t.Helper()
	term.See(t, ShellPrompt)
	line := `printf '\ec'; cd ` + quote(folder) + " &&"
	for _, word := range command {
		line += " " + quote(word)
	}
	term.Type(t, line+Enter)
	term.Await(t, "a cleared screen", func(screen string) bool {
		return !strings.Contains(screen, `printf '\ec'`) && !strings.Contains(screen, term.lab.agent.ready) || len(term.AgentPIDs()) > 0
	})
}

// AwaitAgent waits until a newly started agent takes a prompt.
func (term *Terminal) AwaitAgent(t testing.TB) {
	t.Helper()
	// OpenCode and Gemini CLI take many seconds of CPU to start.
	ready := term.lab.agent.ready
	term.await(t, ready, 2*desktop.Patience, func(screen string) bool { return strings.Contains(screen, ready) })
}

// AgentPIDs are the agent's processes in this terminal, oldest first. Gemini CLI has two.
func (term *Terminal) AgentPIDs() []int {
	return slices.DeleteFunc(processesWith(term.mark), func(pid int) bool { return !term.lab.isAgent(pid) })
}

// Kill ends the agent with SIGKILL, and waits until the shell is back.
func (term *Terminal) Kill(t testing.TB) {
	t.Helper()
	pids := term.AgentPIDs()
	if len(pids) == 0 {
		t.Fatalf("no agent runs in this terminal:\n%s", term.screen())
	}
	kill(pids)
	term.See(t, ShellPrompt)
}
