//go:build linux

package windows_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

func hasSession(s protocol.Snapshot) bool { return s.Session != nil && !s.Session.Gone }

// installAgent makes an ACP agent called agent, behind a batch file as npm would. It can be started once.
func (m machine) installAgent() (agent *fakeagent.Agent, args <-chan string, alive func() bool) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Equal(m, err, nil)
	m.Cleanup(func() { _ = listener.Close() })
	m.write(installed+"agent.cmd", fmt.Sprintf("@\"%%~dp0standin.exe\" acp %s %%*\r\n", listener.Addr()))
	program, received := fakeagent.Build(m), make(chan string, 1)
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			input := bufio.NewReader(conn)
			line, _ := input.ReadString('\n')
			received <- line
			relay := exec.Command(program)
			relay.Stdin, relay.Stdout = input, conn
			_ = relay.Run()
		}
	}()
	return fakeagent.Of(program), received, func() bool { return running(listener.Addr().String()) }
}

func (m machine) onTerminal(cmd *exec.Cmd) (keyboard io.StringWriter, screen *transcript) {
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 100, Rows: 30})
	must.Equal(m, err, nil)
	screen = &transcript{}
	go func() { _, _ = io.Copy(screen, terminal) }()
	m.Cleanup(func() {
		_ = terminal.Close()
		if m.Failed() {
			m.Logf("the terminal got %q", screen)
		}
	})
	return terminal, screen
}

func chatWithAgent(m machine) {
	agent, _, _ := m.installAgent()
	agent.Next(fakeagent.Say("Looking."), fakeagent.Hold())
	client := earshot("acp", "--", "agent")
	terminal, _ := m.onTerminal(client)
	m.await("the session", hasSession)
	_, _ = terminal.WriteString("修复 the test\r")
	desktop.Await(m, "the prompt", func() bool { return len(agent.Prompts()) > 0 })
	must.Equal(m, agent.Prompts(), []string{"修复 the test"})
	inState := func(state protocol.SessionState) func(protocol.Snapshot) bool {
		return func(s protocol.Snapshot) bool { return hasSession(s) && s.Session.State == state }
	}
	m.await("its turn", inState(protocol.SessionWorking))
	_, _ = terminal.WriteString("\x03")
	m.await("Ctrl-C to cancel it", inState(protocol.SessionIdle))
	_, _ = terminal.WriteString("again\r")
	desktop.Await(m, "a prompt after Ctrl-C", func() bool { return len(agent.Prompts()) == 2 })
	_, _ = terminal.WriteString("\x04")
	m.await("Ctrl-D to quit", func(s protocol.Snapshot) bool { return !hasSession(s) })
	must.Equal(m, client.Wait(), nil)
}

func proxyAgent(m machine) {
	agent, received, alive := m.installAgent()
	m.refused(notices.ACPStartFailed, "acp", "--", "agent", "%PATH%")
	m.Run("while the editor is open", func(t *testing.T) {
		m := m.within(t)
		args := []string{"--stay", "a&b", `C:\two words\`, "", "登录"}
		fakeagent.NewEditor(t, earshot(append([]string{"acp", "--", "agent"}, args...)...), `C:\project`)
		must.Equal(t, <-received, fmt.Sprintf("%q\n", args))
		m.await("the session", hasSession)
		must.Equal(t, alive(), true)
		var heard transcript
		speaker := exec.Command("parec", "--latency-msec=40", "-d", "speaker.monitor", "--raw")
		speaker.Stdout = &heard
		desktop.Start(t, speaker)
		desktop.Await(t, "the speaker's silence", func() bool { return heard.String() != "" })
		shownBefore := m.visible("--class", "explorer.exe") // an earlier notification may be among them
		m.earshot("draft", "set", "fix the login test")
		m.earshot("draft", "send")
		desktop.Await(t, "the prompt", func() bool { return len(agent.Prompts()) > 0 })
		must.Equal(t, agent.Prompts(), []string{"fix the login test"})
		desktop.Await(t, "the chime for a finished turn", func() bool { return strings.Trim(heard.String(), "\x00") != "" })
		desktop.Await(t, "its notification", func() bool {
			return slices.ContainsFunc(m.visible("--class", "explorer.exe"), func(window string) bool { return !slices.Contains(shownBefore, window) })
		})
	})
	desktop.Await(m, "the agent's end", func() bool { return !alive() })
	m.await("no session", func(s protocol.Snapshot) bool { return !hasSession(s) })
}

func setUp(m machine) {
	m.Setenv("CLAUDE_CONFIG_DIR", `C:\claude`)
	settings := m.path(`C:\claude\settings.json`)
	m.write(`C:\claude\settings.json`, "{\r\n  \"model\": \"opus\"\r\n}\r\n")
	before := desktop.Run(m, "cat", settings)
	m.earshot("setup", "claude", "--yes")
	must.Contain(m, desktop.Run(m, "cat", settings), `"C:/'Program Files/Earshot 听写 é/earshot.exe' hook claude; exit 0"`)
	m.earshot("setup", "claude", "--remove", "--yes")
	must.Equal(m, desktop.Run(m, "cat", settings), before)
	m.refused(notices.PlatformUnsupported, "setup", "opencode", "--yes")
}

func wrapAgent(m machine) {
	wrapper := earshot("run", "--", "standin", "terminal", "earshot")
	wrapper.Dir = m.path(installed)
	terminal, screen := m.onTerminal(wrapper)
	m.await("a session that can be written to", func(s protocol.Snapshot) bool { return hasSession(s) && !s.Session.CopyOnly })
	must.Equal(m, m.tray.now().Session.Name, "Claude · Earshot 听写 é")
	desktop.Await(m, "the agent's size", func() bool { return screen.has("size=100x30") })
	_, _ = terminal.WriteString("7\r")
	desktop.Await(m, "the agent's last words", func() bool { return screen.has("goodbye") })
	_ = wrapper.Wait()
	must.Equal(m, wrapper.ProcessState.ExitCode(), 7)
	m.await("no session", func(s protocol.Snapshot) bool { return !hasSession(s) })
}
