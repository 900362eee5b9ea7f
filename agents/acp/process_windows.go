package acp

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"earshot/internal/platform/win32"
)

// family holds the agent and its children: what we start is often only a batch file in front of the real one.
var family = sync.OnceValues(func() (win32.Job, error) { return win32.NewJob(0) })

// detachFromTerminal keeps Ctrl-C from the agent.
func detachFromTerminal(agent *exec.Cmd) {
	agent.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func startAgent(agent *exec.Cmd) (err error) {
	agent.SysProcAttr = cmp.Or(agent.SysProcAttr, &syscall.SysProcAttr{})
	agent.Path, agent.SysProcAttr.CmdLine, err = win32.CommandLine(agent.Path, agent.Args[1:])
	if err != nil {
		return err
	}
	if err := agent.Start(); err != nil {
		return err
	}
	job, err := family()
	if err == nil {
		err = job.Add(agent.Process.Pid)
	}
	if err != nil {
		slog.Debug("the agent's children cannot be ended with it", "error", err)
	}
	return nil
}

// keyboard outlasts the Ctrl-C that cancels a turn.
func keyboard(io.Reader) io.Reader { return win32.Keyboard() }

// signalAgent ends the agent: Windows has no gentler signal to send.
func signalAgent(agent *exec.Cmd, _ os.Signal) error {
	job, _ := family()
	return errors.Join(agent.Process.Kill(), job.Kill())
}
