package focus

import (
	"context"
	"log/slog"
	"os"

	"earshot/internal/platform/wayland"
)

// windowSystem knows which window is in front.
type windowSystem interface {
	Watcher
	// watch calls moved whenever another window becomes active, until ctx ends.
	watch(ctx context.Context, moved func()) error
}

// Watch calls moved whenever another window becomes active, until ctx ends.
func Watch(ctx context.Context, moved func()) Watcher {
	var system windowSystem = &xServer{underWayland: wayland.Session()}
	if socket := os.Getenv("SWAYSOCK"); socket != "" && wayland.Session() {
		system = sway(socket)
	}
	go func() {
		if err := system.watch(ctx, moved); err != nil && ctx.Err() == nil {
			slog.Warn("focus cannot follow the active window", "error", err)
		}
	}()
	return system
}
