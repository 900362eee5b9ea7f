package wrapper

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
	"golang.org/x/term"

	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

const (
	// A console tells of a new size only in input records, which reading it as text discards.
	resizePoll = 200 * time.Millisecond
	// outputWait is for the agent's last output, should its children keep the console open.
	outputWait = 2 * time.Second
	// endWin32Input undoes what a pseudo console asks of the terminal that shows it.
	endWin32Input = "\x1b[?9001l"
)

// Run runs command on a pseudo console that this process's console shows, and returns its exit status.
// Without a console the command gets our own streams. The process must exit when it returns.
func Run(command []string, dial link.Dial) (exitCode int, err error) {
	path, err := exec.LookPath(command[0])
	if err != nil {
		return 1, notices.RunFailed.Errorf("%v", err)
	}
	program, line, err := win32.CommandLine(path, command[1:])
	if err != nil {
		return 1, notices.RunFailed.Errorf("%v", err)
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // it is the agent's to act on
	if term.IsTerminal(int(syscall.Stdin)) && term.IsTerminal(int(syscall.Stdout)) {
		exitCode, err = runBridged(program, line, dial)
	} else {
		exitCode, err = runDirectly(program, line)
	}
	if err != nil {
		return 1, notices.RunFailed.Errorf("%v", err)
	}
	return exitCode, nil
}

func runDirectly(program, line string) (exitCode int, err error) {
	agent := &exec.Cmd{Path: program, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, SysProcAttr: &syscall.SysProcAttr{CmdLine: line}}
	if err := agent.Run(); agent.ProcessState == nil {
		return 1, err
	}
	return agent.ProcessState.ExitCode(), nil
}

func runBridged(program, line string, dial link.Dial) (exitCode int, err error) {
	size := consoleSize()
	inner, err := newPseudoConsole(size)
	if err != nil {
		return 1, err
	}
	agent, err := inner.start(program, line)
	if err != nil {
		return 1, err
	}
	defer takeConsole()()
	b := newBridge(inner.keyboard)
	b.leader = int(agent.ProcessId)
	b.display.resize(int(size.X), int(size.Y))
	b.show(askForFocus)
	go b.run(dial)
	go b.copyInput(win32.Keyboard())
	go b.copyOutput(inner.output)

	for {
		if state, _ := windows.WaitForSingleObject(agent.Process, uint32(resizePoll.Milliseconds())); state != uint32(windows.WAIT_TIMEOUT) {
			break
		}
		if now := consoleSize(); now != size {
			size = now
			b.display.resize(int(size.X), int(size.Y))
			_ = windows.ResizePseudoConsole(inner.handle, size)
		}
	}
	go windows.ClosePseudoConsole(inner.handle) // which sends the last of the screen, and may wait for that to be read
	select {
	case <-b.drained:
	case <-time.After(outputWait):
	}
	b.show(b.display.undo() + endWin32Input)
	var status uint32
	err = windows.GetExitCodeProcess(agent.Process, &status)
	return int(status), err
}

func consoleSize() windows.Coord {
	columns, rows, err := term.GetSize(int(syscall.Stdout))
	if err != nil {
		columns, rows = usualColumns, usualRows
	}
	return windows.Coord{X: int16(columns), Y: int16(rows)}
}

// takeConsole makes our console a plain terminal: every key comes as its bytes, and output is not adjusted.
func takeConsole() (giveBack func()) {
	var input, output uint32
	_, _ = windows.GetConsoleMode(windows.Stdin, &input), windows.GetConsoleMode(windows.Stdout, &output)
	_ = windows.SetConsoleMode(windows.Stdin, windows.ENABLE_VIRTUAL_TERMINAL_INPUT)
	_ = windows.SetConsoleMode(windows.Stdout, output|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING|windows.DISABLE_NEWLINE_AUTO_RETURN)
	return func() {
		_, _ = windows.SetConsoleMode(windows.Stdin, input), windows.SetConsoleMode(windows.Stdout, output)
	}
}
