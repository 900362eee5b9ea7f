//go:build unix

package wrapper

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"earshot/agents/link"
	"earshot/internal/notices"
)

const (
	// outputGrace is how long output may pause after the agent's end, whose children may hold the terminal open.
	outputGrace = 100 * time.Millisecond
	lastOutput  = 256 << 10 // bytes, which is more than a terminal holds
	stopWait    = 200 * time.Millisecond
)

// Run runs command on this process's terminal, and returns its exit status, which is 128 plus the number
// of a signal that ended it. Without a terminal it becomes the command. The process must exit when it returns.
func Run(command []string, dial link.Dial) (exitCode int, err error) {
	if os.Getenv(leaderVariable) != "" {
		return lead(command)
	}
	path, err := exec.LookPath(command[0])
	if err != nil {
		return 1, notices.RunFailed.Errorf("%v", err)
	}
	if !term.IsTerminal(syscall.Stdin) || !term.IsTerminal(syscall.Stdout) {
		return 1, notices.RunFailed.Errorf("%v", syscall.Exec(path, command, os.Environ()))
	}
	signals, changed := notifyPassed(), make(chan os.Signal, 2)
	signal.Notify(changed, syscall.SIGWINCH, syscall.SIGCONT)
	w, err := start()
	if err != nil {
		return 1, notices.RunFailed.Errorf("%v", err)
	}
	w.takeTerminal()
	go w.run(dial)
	go func() {
		w.copyInput(os.Stdin)
		_ = syscall.Kill(w.leader, syscall.SIGHUP) // the user's terminal has closed
	}()
	go w.copyOutput(w.inner)
	var unstopped <-chan time.Time
	for changes := follow(w.leader); ; {
		select {
		case received := <-signals:
			_ = syscall.Kill(w.leader, received.(syscall.Signal))
		case received := <-changed:
			w.resize()
			if received == syscall.SIGCONT {
				unstopped = time.After(0)
			}
		case <-unstopped:
			w.takeTerminal()
			_ = syscall.Kill(w.leader, syscall.SIGCONT)
		case status := <-changes:
			w.drain()
			if ended(status) {
				w.returnTerminal(w.display.undo())
				return exitCodeOf(status), nil
			}
			w.returnTerminal("\x1b[?1004l")
			w.setFocus(link.FocusUnknown)
			// The whole job stops, as Ctrl-Z would have had it. With no shell to resume it the kernel refuses, and we go on.
			_ = syscall.Kill(0, syscall.SIGTSTP)
			unstopped = time.After(stopWait)
		}
	}
}

// wrapper is a bridge to a pseudo-terminal.
type wrapper struct {
	*bridge
	inner    *os.File
	original *unix.Termios
}

// start makes a terminal like the user's, and starts its leader.
func start() (*wrapper, error) {
	original, err := unix.IoctlGetTermios(syscall.Stdin, getTermios)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	inner, agentEnd, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer agentEnd.Close()
	w := &wrapper{bridge: newBridge(inner), inner: inner, original: original}
	w.resize()

	leader := exec.Command(self, os.Args[1:]...)
	leader.Env = append(os.Environ(), leaderVariable+"=1")
	leader.Stdin, leader.Stdout, leader.Stderr = agentEnd, agentEnd, os.Stderr
	if term.IsTerminal(syscall.Stderr) {
		leader.Stderr = agentEnd
	}
	leader.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := errors.Join(unix.IoctlSetTermios(int(agentEnd.Fd()), setTermios, original), leader.Start()); err != nil {
		return nil, err
	}
	w.leader = leader.Process.Pid
	return w, nil
}

func (w *wrapper) resize() {
	if size, err := pty.GetsizeFull(os.Stdin); err == nil {
		w.display.resize(cmp.Or(int(size.Cols), usualColumns), cmp.Or(int(size.Rows), usualRows))
		_ = pty.Setsize(w.inner, size)
	}
}

func (w *wrapper) takeTerminal() {
	_, _ = term.MakeRaw(syscall.Stdin)
	w.show(askForFocus)
}

func (w *wrapper) returnTerminal(undo string) {
	w.show(undo)
	_ = unix.IoctlSetTermios(syscall.Stdin, setTermiosAfterOutput, w.original)
}

// drain lets the agent's last output through.
func (w *wrapper) drain() {
	for limit := w.written.Load() + lastOutput; w.written.Load() < limit; {
		before := w.written.Load()
		select {
		case <-w.drained:
			return
		case <-time.After(outputGrace):
		}
		w.writing.Lock()
		unread, _ := unix.IoctlGetInt(int(w.inner.Fd()), countUnread)
		quiet := w.written.Load() == before && unread == 0
		w.writing.Unlock()
		if quiet {
			return
		}
	}
}
