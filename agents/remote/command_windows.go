package remote

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func withoutTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
