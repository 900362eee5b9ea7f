package acp_test

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/creack/pty"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	fake "earshot/test/testkit/fakeagent"
)

const ctrlC, ctrlD = "\x03", "\x04"

// terminal is a pseudo-terminal with a proxy in it.
type terminal struct {
	t    *testing.T
	cmd  *exec.Cmd
	keys *os.File

	mu     sync.Mutex
	unread string
}

func openTerminal(t *testing.T, cmd *exec.Cmd) *terminal {
	keys, err := pty.Start(cmd)
	wantCode(t, err, "")
	term := &terminal{t: t, cmd: cmd, keys: keys}
	go func() { _, _ = io.Copy(term, keys) }()
	t.Cleanup(func() {
		_ = keys.Close()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		term.mu.Lock()
		if t.Failed() {
			t.Log("left on the screen:\n" + term.unread)
		}
		term.mu.Unlock()
	})
	return term
}

func (m *terminal) Write(output []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.unread += string(output)
	return len(output), nil
}

// see waits for text, and reads on from there the next time.
func (m *terminal) see(text string) {
	m.t.Helper()
	desktop.Await(m.t, text, func() bool {
		m.mu.Lock()
		defer m.mu.Unlock()
		_, rest, found := strings.Cut(m.unread, text)
		if found {
			m.unread = rest
		}
		return found
	})
}

func (m *terminal) press(keys string) { _, _ = m.keys.WriteString(keys) }

func (m *terminal) wantExit(want int) {
	m.t.Helper()
	_ = m.cmd.Wait()
	if m.cmd.ProcessState.ExitCode() != want {
		m.t.Errorf("got %v, want status %d", m.cmd.ProcessState, want)
	}
}

func newTerminalRig(t *testing.T) (*terminal, *fake.Agent, *watched) {
	t.Parallel()
	y, wrapper := listeningTray(t)
	program := fake.Build(t)
	cmd := proxied(wrapper, program)
	cmd.Dir = t.TempDir()
	term := openTerminal(t, cmd)
	term.see("Fake Agent is ready in " + cmd.Dir)
	return term, fake.Of(program), watch(t, y)
}

func TestTerminalShowsTheConversationHarmlessly(t *testing.T) {
	term, agent, session := newTerminalRig(t)
	agent.Next(fake.Plan(1, "Read", "Write"), fake.Say("a\x1b[2Jb\u009b\r\u202ec 好"))
	session.send("spoken\x1b]0;title\a")
	term.see("> spoken\ufffd]0;title\ufffd")
	term.see("[>] Write")
	term.see("a\ufffd[2Jb\ufffd\ufffdc 好")
	term.see("[done]")

	term.press(" typed 你好 \n")
	term.see("[done]")
	wantList(t, agent.Prompts()[1:], "typed 你好")
	term.press(ctrlD)
	term.wantExit(0)
}

func TestTerminalPermissionTakesOnlyANumber(t *testing.T) {
	term, agent, session := newTerminalRig(t)
	agent.Next(fake.Permission("Write a.txt"))
	session.send("go")
	term.see("Permission needed: Write a.txt")
	for _, keys := range []string{"\n", "yes\n", "3\n", "1 2\n"} {
		term.press(keys)
		term.see("Permission needed")
	}
	term.press(" 2 \n")
	term.see("[done]")
	wantList(t, append(agent.Prompts(), agent.Replies()...), "go", "reject")
}

func TestTerminalQuestionByKeyboardOrEarshot(t *testing.T) {
	term, agent, session := newTerminalRig(t)
	agent.Next(fake.Ask("Which colour?", "Red", "Blue"), fake.Ask("Which size?", "S", "L"))
	session.send("go")
	term.see("2. Blue")
	session.expect(agents.TurnStarted, agents.UserInputRequired)
	term.press("2\n")
	asked := session.expect(agents.UserInputResolved, agents.UserInputRequired)
	wantCode(t, session.Answer(t.Context(), asked.Request, [][]string{{"S"}}), "")
	term.see("no answer is needed")
	term.see("[done]")
	wantList(t, agent.Replies(), "Blue", "S")
}

func TestTerminalCtrlCCancelsThenQuits(t *testing.T) {
	term, agent, session := newTerminalRig(t)
	agent.Next(fake.Hold())
	sent := session.sendInBackground("slow")
	term.see("> slow")
	term.press(ctrlC)
	term.see("[cancelled]")
	wantCode(t, receive(t, sent), "")

	agent.Next(fake.Fail("sign in first"))
	wantCode(t, session.submit("refused"), notices.SendFailed)
	term.see("[failed: sign in first]")
	term.press(ctrlC)
	term.wantExit(0)
}

func TestTerminalWithAProgramThatIsNoAgent(t *testing.T) {
	t.Parallel()
	_, wrapper := listeningTray(t)
	term := openTerminal(t, proxied(wrapper, "sh", "-c", "echo unknown option >&2; exit 2"))
	term.see("unknown option")
	term.see(string(notices.ACPNoSession))
	term.wantExit(2)
}
