package wrapper

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"earshot/internal/view"
)

const (
	chunkSize = 32 << 10
	// outputGrace is how long output may pause after the agent's end, whose children may hold the terminal open.
	outputGrace = 100 * time.Millisecond
	lastOutput  = 256 << 10 // bytes, which is more than a terminal holds
	stopWait    = 200 * time.Millisecond
	// The size of a terminal that does not know its own.
	usualColumns, usualRows = 80, 24
)

// Run runs command on this process's terminal, and returns its exit status, which is 128 plus the number
// of a signal that ended it. Without a terminal it becomes the command. The process must exit when it returns.
func Run(command []string, dial Dial) (exitCode int, err error) {
	if os.Getenv(leaderVariable) != "" {
		return lead(command)
	}
	path, err := exec.LookPath(command[0])
	if err != nil {
		return 1, view.RunFailed.Errorf("%v", err)
	}
	if !term.IsTerminal(syscall.Stdin) || !term.IsTerminal(syscall.Stdout) {
		return 1, view.RunFailed.Errorf("%v", syscall.Exec(path, command, os.Environ()))
	}
	signals, changed := notifyPassed(), make(chan os.Signal, 2)
	signal.Notify(changed, syscall.SIGWINCH, syscall.SIGCONT)
	w, err := start()
	if err != nil {
		return 1, view.RunFailed.Errorf("%v", err)
	}
	w.takeTerminal()
	go w.run(dial)
	go w.copyInput()
	go w.copyOutput()
	var unstopped <-chan time.Time
	for changes := follow(w.leader); ; {
		select {
		case received := <-signals:
			_ = syscall.Kill(w.leader, received.(syscall.Signal))
		case received := <-changed:
			if w.resize(); received == syscall.SIGCONT {
				unstopped = time.After(0)
			}
		case <-unstopped:
			w.takeTerminal()
			_ = syscall.Kill(w.leader, syscall.SIGCONT)
		case status := <-changes:
			if w.drain(); !status.Stopped() {
				w.returnTerminal(w.display.undo())
				return exitCodeOf(status), nil
			}
			w.returnTerminal("\x1b[?1004l")
			w.setFocus(FocusUnknown)
			// The whole job stops, as Ctrl-Z would have had it. With no shell to resume it the kernel refuses, and we go on.
			_ = syscall.Kill(0, syscall.SIGTSTP)
			unstopped = time.After(stopWait)
		}
	}
}

// wrapper joins the user's terminal to the agent's.
type wrapper struct {
	uplink
	inner    *os.File
	original *unix.Termios

	writing sync.Mutex // on the user's terminal
	written atomic.Int64
	drained chan struct{}
}

// start makes a terminal like the user's, and starts its leader.
func start() (*wrapper, error) {
	original, err := unix.IoctlGetTermios(syscall.Stdin, unix.TCGETS)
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
	w := &wrapper{inner: inner, original: original, drained: make(chan struct{})}
	w.display, w.keyboard, w.moved = newDisplay(usualColumns, usualRows), inner, make(chan struct{}, 1)
	w.resize()

	leader := exec.Command(self, os.Args[1:]...)
	leader.Env = append(os.Environ(), leaderVariable+"=1")
	leader.Stdin, leader.Stdout, leader.Stderr = agentEnd, agentEnd, os.Stderr
	if term.IsTerminal(syscall.Stderr) {
		leader.Stderr = agentEnd
	}
	leader.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := errors.Join(unix.IoctlSetTermios(int(agentEnd.Fd()), unix.TCSETS, original), leader.Start()); err != nil {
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
	_ = unix.IoctlSetTermios(syscall.Stdin, unix.TCSETSW, w.original)
}

func (w *wrapper) show(controls string) {
	w.writing.Lock()
	defer w.writing.Unlock()
	_, _ = os.Stdout.WriteString(controls)
}

func (w *wrapper) copyOutput() {
	defer close(w.drained)
	each(w.inner, func(output []byte) {
		w.writing.Lock()
		defer w.writing.Unlock()
		_, _ = os.Stdout.Write(w.display.take(output))
		w.written.Add(int64(len(output)))
	})
}

func (w *wrapper) copyInput() {
	each(os.Stdin, func(input []byte) {
		focus, input := w.display.focusReports(input)
		if focus != FocusUnknown {
			w.setFocus(focus)
		}
		_, _ = w.inner.Write(input)
	})
	_ = syscall.Kill(w.leader, syscall.SIGHUP) // the user's terminal has closed
}

func each(from io.Reader, use func([]byte)) {
	for chunk := make([]byte, chunkSize); ; {
		n, err := from.Read(chunk)
		if err != nil {
			return
		}
		use(chunk[:n])
	}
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
		unread, _ := unix.IoctlGetInt(int(w.inner.Fd()), unix.TIOCINQ)
		quiet := w.written.Load() == before && unread == 0
		w.writing.Unlock()
		if quiet {
			return
		}
	}
}
