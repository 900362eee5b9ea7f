package child

import (
	"log/slog"
	"sync"
	"syscall"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

// endWithParent only keeps the child from our console and its Ctrl-C: on Windows it is confine that ties it to us.
func endWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// The kernel closes the job however we end. A crash in it makes no error report, which would hold the child's audio.
var children = sync.OnceValues(func() (win32.Job, error) {
	return win32.NewJob(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION)
})

func confine(pid int, _ <-chan struct{}) {
	job, err := children()
	if err == nil {
		err = job.Add(pid)
	}
	if err != nil {
		slog.Warn("a speech engine would outlive a crash of Earshot", "error", err)
	}
}
