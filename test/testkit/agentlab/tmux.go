package agentlab

import (
	"crypto/rand"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Tmux is a private tmux server with one session.
type Tmux struct {
	Socket string

	lab *Lab
}

// Tmux starts a server with tmux's default settings. Its first window is an idle shell.
func (l *Lab) Tmux(t testing.TB) *Tmux {
	t.Helper()
	x := &Tmux{Socket: filepath.Join(l.temp, "tmux-"+rand.Text()[:6]), lab: l}
	x.Run(t, append([]string{"new-session", "-d", "-x", strconv.Itoa(columns), "-y", strconv.Itoa(rows)}, l.newTerminal().shell()...)...)
	t.Cleanup(func() { _ = x.command("kill-server").Run() })
	return x
}

func (x *Tmux) command(args ...string) *exec.Cmd {
	return x.lab.command(append([]string{"tmux", "-u", "-f", "/dev/null", "-S", x.Socket}, args...)...)
}

// Run runs a tmux command, such as select-window, and returns its trimmed output.
func (x *Tmux) Run(t testing.TB, args ...string) string {
	t.Helper()
	out, err := x.command(args...).CombinedOutput()
	if err != nil {
		t.Fatalf("tmux %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Window opens a window with one pane, and makes it the current one.
func (x *Tmux) Window(t testing.TB) *Terminal {
	t.Helper()
	term := x.lab.newTerminal()
	term.Pane = x.Run(t, append([]string{"new-window", "-P", "-F", "#{pane_id}"}, term.shell()...)...)
	term.screen = func() string {
		out, _ := x.command("capture-pane", "-p", "-t", term.Pane).Output()
		return string(out)
	}
	term.send = func(t testing.TB, keys string) { x.Run(t, "send-keys", "-t", term.Pane, "-l", "--", keys) }
	return term
}

// Attach shows the session in an Xterm.
func (x *Tmux) Attach(t testing.TB) *Terminal {
	t.Helper()
	term := x.lab.newTerminal()
	term.openWindow(t, x.command("attach-session").Args)
	return term
}
