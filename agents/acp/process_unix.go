//go:build unix

package acp

import (
	"os"
	"os/exec"
	"syscall"
)

// detachFromTerminal keeps Ctrl-C and the keyboard from the agent.
func detachFromTerminal(agent *exec.Cmd) { agent.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func signalAgent(agent *exec.Cmd, signal os.Signal) error {
	// A detached agent's children no longer get the terminal's signals, so they get ours.
	if number, ok := signal.(syscall.Signal); ok && agent.SysProcAttr != nil {
		return syscall.Kill(-agent.Process.Pid, number)
	}
	return agent.Process.Signal(signal)
}
