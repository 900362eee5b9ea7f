package child

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// endWithParent also keeps a terminal's Ctrl-C from reaching the child before it reaches us.
func endWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

// confine keeps a crash from writing the audio in the child's memory to disk.
func confine(pid int, _ <-chan struct{}) {
	_ = unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
}
