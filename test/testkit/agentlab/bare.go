package agentlab

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"earshot/test/testkit/desktop"
)

// display turns what a program prints into the text of a screen.
type display struct {
	mu       sync.Mutex
	emulator *vt.Emulator
	last     byte
	inOSC    bool
}

// newDisplay writes the terminal's answers to queries to replies.
func newDisplay(t testing.TB, replies io.Writer) *display {
	d := &display{emulator: vt.NewEmulator(columns, rows)}
	go func() {
		_, _ = io.Copy(replies, d.emulator)
		_, _ = io.Copy(io.Discard, d.emulator) // an unread answer would block Write
	}()
	t.Cleanup(func() { _ = d.emulator.InputPipe().(io.Closer).Close() })
	return d
}

func (d *display) Write(output []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	// The emulator takes the byte 0x9C for the end of a title, even within a character such as Claude Code's "✳".
	kept := make([]byte, 0, len(output))
	for _, b := range output {
		d.inOSC = d.last == ansi.ESC && b == ']' || d.inOSC && b != ansi.BEL && b != ansi.ESC
		d.last = b
		if !d.inOSC || b < utf8.RuneSelf {
			kept = append(kept, b)
		}
	}
	_, err := d.emulator.Write(kept)
	return len(output), err
}

func (d *display) text() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.emulator.String()
}

// Pty opens a bare terminal without a window. Any number can be used at once.
func (l *Lab) Pty(t testing.TB) *Terminal {
	t.Helper()
	term := l.newTerminal()
	cmd := l.command(term.shell()...)
	cmd.Env = append(cmd.Env, "TERM=xterm-256color")
	master, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		kill(term.AgentPIDs())
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = master.Close()
	})
	screen := newDisplay(t, master)
	go func() { _, _ = io.Copy(screen, master) }()
	term.screen = screen.text
	term.send = func(t testing.TB, keys string) {
		if _, err := master.WriteString(keys); err != nil {
			t.Fatal(err)
		}
	}
	return term
}

// Xterm opens a bare terminal in a window of the desktop, which needs its window manager.
// Typing brings it to the front, so tests that use one cannot run in parallel.
func (l *Lab) Xterm(t testing.TB) *Terminal {
	t.Helper()
	term := l.newTerminal()
	term.openWindow(t, term.shell())
	return term
}

func (term *Terminal) openWindow(t testing.TB, command []string) {
	t.Helper()
	log, err := os.CreateTemp(term.lab.temp, "xterm")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	name := filepath.Base(log.Name())
	cmd := term.lab.command(append([]string{
		"xterm", "-name", name, "-tn", "xterm-256color", "-geometry", strconv.Itoa(columns) + "x" + strconv.Itoa(rows),
		"-l", "-lf", log.Name(), "-e",
	}, command...)...)
	cmd.Env = append(cmd.Env, "DISPLAY="+os.Getenv("DISPLAY"), "XAUTHORITY="+os.Getenv("XAUTHORITY"))
	desktop.Start(t, cmd)
	term.Window = desktop.AwaitWindow(t, "--classname", "^"+name+"$")

	screen := newDisplay(t, io.Discard)
	term.screen = func() string {
		_, _ = io.Copy(screen, log)
		return screen.text()
	}
	term.send = func(t testing.TB, keys string) {
		term.Raise(t)
		if name, special := keyNames[keys]; special {
			desktop.Run(t, "xdotool", "key", name)
		} else {
			desktop.Run(t, "xdotool", "type", "--delay", "1", "--", strings.ReplaceAll(keys, Enter, "\n"))
		}
	}
}

var keyNames = map[string]string{Enter: "Return", Escape: "Escape", CtrlC: "ctrl+c", CtrlU: "ctrl+u"}

// Raise brings an Xterm to the front.
func (term *Terminal) Raise(t testing.TB) {
	t.Helper()
	desktop.Activate(t, term.Window)
}
