package words

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// inBackground keeps git from flashing a console window.
func inBackground() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.BELOW_NORMAL_PRIORITY_CLASS}
}
