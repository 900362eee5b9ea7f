//go:build unix

package browser

import (
	"os/exec"
	"runtime"
	"syscall"
)

func launcher(address string) *exec.Cmd {
	program := "xdg-open"
	if runtime.GOOS == "darwin" {
		program = "open"
	}
	cmd := exec.Command(program, address)
	// Otherwise Ctrl+C in Earshot's terminal would close the browser too.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}
