package whisper

import "syscall"

// endWithParent also keeps a terminal's Ctrl-C from reaching the server before it reaches us.
func endWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
