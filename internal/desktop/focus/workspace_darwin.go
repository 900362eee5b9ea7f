package focus

import (
	"context"
	"log/slog"

	"earshot/internal/platform/macos"
)

const (
	// regularPolicy is the NSApplicationActivationPolicy of an app in the Dock. An editor's helper processes have another.
	regularPolicy = 0
	// unknownWindow matches no WINDOWID. Which of an app's windows is in front cannot be read without a permission.
	unknownWindow = "unknown"
)

// workspace follows the app that is in front.
type workspace struct{}

// Watch calls moved whenever another app becomes active, for as long as the process runs.
func Watch(_ context.Context, moved func()) Watcher {
	if err := macos.Post(func() { macos.AppActivated.Observe(moved) }); err != nil {
		slog.Debug("focus cannot follow the front app", "error", err)
	}
	return workspace{}
}

func (workspace) Front() (f Front) {
	pidOf := func(app macos.Object) int { return int(macos.Get[int32](app, "processIdentifier")) }
	_ = macos.Do(func() { // without a desktop nothing is in front
		pid := pidOf(macos.Workspace().Send("frontmostApplication"))
		if pid <= 0 {
			return
		}
		f = Front{PID: pid, Window: unknownWindow, Owners: map[int]bool{pid: true}}
		for _, app := range macos.Workspace().Send("runningApplications").Items() {
			if macos.Get[int](app, "activationPolicy") == regularPolicy {
				f.Owners[pidOf(app)] = true
			}
		}
	})
	return f
}
