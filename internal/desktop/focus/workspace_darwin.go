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

func pidOf(app macos.Object) int { return int(macos.Get[int32](app, "processIdentifier")) }

func (w workspace) Front() Front {
	var pid int
	_ = macos.Do(func() { pid = pidOf(macos.Workspace().Send("frontmostApplication")) }) // without a desktop nothing is in front
	if pid <= 0 {
		return Front{}
	}
	return Front{PID: pid, Window: unknownWindow, Owners: ownersOf(append(w.Windows(), Window{PID: pid}))}
}

func (workspace) Windows() (apps []Window) {
	_ = macos.Do(func() {
		for _, app := range macos.Workspace().Send("runningApplications").Items() {
			if macos.Get[int](app, "activationPolicy") == regularPolicy {
				apps = append(apps, Window{PID: pidOf(app), ID: unknownWindow})
			}
		}
	})
	return apps
}

func (workspace) Raise(app Window) error {
	const ignoringOtherApps = 2
	return macos.Do(func() {
		macos.Class("NSRunningApplication").Send("runningApplicationWithProcessIdentifier:", int32(app.PID)).Send("activateWithOptions:", ignoringOtherApps)
	})
}
