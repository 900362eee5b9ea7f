package mixer

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached gives a process neither our console nor one of its own.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}
