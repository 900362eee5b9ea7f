package proc

import (
	"context"
	"os"

	"golang.org/x/sys/unix"
)

// Wait returns when the process or ctx ends. It sleeps on a pidfd, so it holds no thread and does not poll.
func (p Process) Wait(ctx context.Context) {
	fd, err := unix.PidfdOpen(p.PID, 0)
	if err != nil {
		return
	}
	_ = unix.SetNonblock(fd, true) // which makes os.File use the runtime's poller
	file := os.NewFile(uintptr(fd), "pidfd")
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Read(func(uintptr) bool {
			_, alive := p.Again()
			return !alive
		})
	}
}
