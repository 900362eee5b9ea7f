//go:build linux

package paste

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// wrapped is a shell script under `earshot run`, with no tray.
type wrapped struct {
	*exec.Cmd
	t               *testing.T
	master, slave   *os.File
	settingsAtStart unix.Termios

	mu     sync.Mutex
	output bytes.Buffer
}

func wrap(t *testing.T, script string) *wrapped {
	t.Parallel()
	w := &wrapped{Cmd: program.Fresh(t).Command("run", "--", "bash", "-c", script), t: t}
	var err error
	w.master, w.slave, err = pty.Open()
	must.Equal(t, err, nil)
	t.Cleanup(func() { _, _ = w.master.Close(), w.slave.Close() })
	must.Equal(t, pty.Setsize(w.master, &pty.Winsize{Rows: 30, Cols: 90}), nil)
	w.settingsAtStart = w.settings()
	w.Stdin, w.Stdout, w.Stderr = w.slave, w.slave, w.slave
	w.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	desktop.Start(t, w.Cmd)
	go func() { _, _ = io.Copy(w, w.master) }()
	return w
}

func (w *wrapped) Write(output []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.output.Write(output)
}

func (w *wrapped) settings() unix.Termios {
	settings, err := unix.IoctlGetTermios(int(w.slave.Fd()), unix.TCGETS)
	must.Equal(w.t, err, nil)
	return *settings
}

func (w *wrapped) see(text string) {
	w.t.Helper()
	desktop.Await(w.t, "the output "+text[:min(len(text), 40)], func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return strings.Contains(w.output.String(), text)
	})
}

func (w *wrapped) press(keys string) { _, _ = w.master.WriteString(keys) }

func (w *wrapped) ends(status int) {
	w.t.Helper()
	_ = w.Wait()
	must.Equal(w.t, w.ProcessState.ExitCode(), status)
	must.Equal(w.t, w.settings(), w.settingsAtStart)
}

func TestRunPassesSizeKeysAndStatus(t *testing.T) {
	w := wrap(t, `trap 'stty size; resized=1' WINCH; stty size; until ((resized)); do sleep 0.05; done; read -r line; echo "[$line$EARSHOT_RUN_LEADER]"; exit 7`)
	w.see("30 90")
	must.Equal(t, pty.Setsize(w.master, &pty.Winsize{Rows: 41, Cols: 132}), nil)
	w.see("41 132")
	w.press("\x1b[I中文\r") // it has not asked for focus reports
	w.see("[中文]")
	w.ends(7)
}

func TestRunPassesAllOutput(t *testing.T) {
	w := wrap(t, `seq 5000`)
	w.ends(0)
	w.see(strings.ReplaceAll(desktop.Run(t, "seq", "5000"), "\n", "\r\n"))
}

func TestRunPassesSignals(t *testing.T) {
	w := wrap(t, `trap 'echo interrupted' INT; trap 'exit 9' TERM; echo ready; while :; do sleep 0.1; done`)
	w.see("ready")
	w.press("\x03")
	w.see("interrupted")
	must.Equal(t, w.Process.Signal(syscall.SIGTERM), nil)
	w.ends(9)
}

func TestRunGoesOnAfterCtrlZWithNoShell(t *testing.T) {
	w := wrap(t, `kill -TSTP 0; echo resumed`)
	w.see("resumed")
	w.ends(0)
}

func TestRunTidiesUpAfterAKilledAgent(t *testing.T) {
	w := wrap(t, `stty raw; printf '\e[?1049h\e[?1000;2004h\e[?25l\e[>1u'; kill -KILL $$`)
	w.ends(128 + int(syscall.SIGKILL))
	w.see("\x1b[?1004l\x1b[<1u\x1b[?1000l\x1b[?2004l\x1b[?1049l\x1b[?25h")
}

func TestRunEndsTheAgentWhenItIsKilledItself(t *testing.T) {
	w := wrap(t, `echo ready; exec sleep 600`)
	w.see("ready")
	agent := program.Process(w.Process.Pid).Children()[0].Children()[0]
	must.Equal(t, w.Process.Kill(), nil)
	desktop.Await(t, "the agent's end", func() bool { return !agent.Alive() })
}

func TestRunWithoutATerminal(t *testing.T) {
	t.Parallel()
	p := program.Fresh(t)
	cmd := p.Command("run", "--", "sh", "-c", `cat; printf '|%s' "$@"; exit 3`, "sh", "--help", "--", "a b")
	cmd.Stdin = strings.NewReader("piped\x1b[I\n")
	out, _ := cmd.Output()
	must.Equal(t, string(out), "piped\x1b[I\n|--help|--|a b")
	must.Equal(t, cmd.ProcessState.ExitCode(), 3)
	_, code := p.Try("run", "--", "no-such-agent")
	must.Equal(t, code, notices.RunFailed)
}
