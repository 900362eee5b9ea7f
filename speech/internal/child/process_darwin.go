package child

import (
	"log/slog"
	"syscall"
)

// endWithParent gives the child a group of its own, which confine ties to us. It also keeps a crash from
// writing the audio in the child's memory to disk, with a limit that macOS can set only by inheritance.
func endWithParent() *syscall.SysProcAttr {
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
	return &syscall.SysProcAttr{Setpgid: true}
}

func confine(pid int, exited <-chan struct{}) {
	cut, err := tether(pid)
	if err != nil {
		slog.Warn("a speech engine would outlive a crash of Earshot", "error", err)
		return
	}
	go func() {
		<-exited
		cut()
	}()
}
