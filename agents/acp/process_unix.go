//go:build unix

package acp

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// detachFromTerminal keeps Ctrl-C and the keyboard from the agent.
func detachFromTerminal(agent *exec.Cmd) { agent.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func startAgent(agent *exec.Cmd) error { return agent.Start() }

func keyboard(terminal io.Reader) io.Reader { return terminal }

func signalAgent(agent *exec.Cmd, signal os.Signal) error {
	// A detached agent's children no longer get the terminal's signals, so they get ours.
	if number, ok := signal.(syscall.Signal); ok && agent.SysProcAttr != nil {
		return syscall.Kill(-agent.Process.Pid, number)
	}
	return agent.Process.Signal(signal)
}
