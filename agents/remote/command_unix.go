//go:build unix

package remote

import (
	"os/exec"
	"syscall"
)

// withoutTerminal also has what the command starts, such as a proxy, end with it.
func withoutTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
