package app

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"

	"earshot/internal/control"
	"earshot/internal/platform/macos"
	"earshot/internal/protocol"
)

const launchd = 1

// Main runs the program and exits with its result. The main thread goes to AppKit.
func Main(program func() int) {
	if os.Getppid() == launchd {
		restartFromTarget()
		extendPath()
	}
	// Opening a running app starts no second process, so this shows the running one, as a second process would.
	macos.Main(program, func() {
		if _, err := control.Do(context.Background(), protocol.Command{Op: protocol.OpShow}); err != nil {
			slog.Debug("cannot show the running app", "error", err)
		}
	})
}

// restartFromTarget starts again from the file behind a link, because macOS finds the app's bundle by the path that was run.
func restartFromTarget() {
	run, _ := os.Executable()
	if file, err := filepath.EvalSymlinks(run); err == nil && file != run {
		_ = syscall.Exec(file, os.Args, os.Environ()) // without the bundle only notifications are lost
	}
}

// extendPath finds whisper-server for a start from the Finder or at login, which gives only the system's own folders.
func extendPath() {
	for _, prefix := range macos.Prefixes {
		_ = os.Setenv("PATH", os.Getenv("PATH")+":"+prefix+"/bin")
	}
}
