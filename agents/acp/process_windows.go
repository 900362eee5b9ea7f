package acp

import (
	"os"
	"os/exec"
	"syscall"
)

// detachFromTerminal keeps Ctrl-C from the agent.
func detachFromTerminal(agent *exec.Cmd) {
	agent.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// signalAgent ends the agent: Windows has no gentler signal to send.
func signalAgent(agent *exec.Cmd, _ os.Signal) error { return agent.Process.Kill() }
