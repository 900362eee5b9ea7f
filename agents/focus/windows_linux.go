package focus

import (
	"context"
	"log/slog"
	"os"

	"earshot/internal/platform/wayland"
)

// windowSystem knows which window is in front.
type windowSystem interface {
	// watch calls moved whenever another window becomes active, until ctx ends.
	watch(ctx context.Context, moved func()) error
	front() front
}

func watchWindows(ctx context.Context, moved func()) windowSystem {
	var system windowSystem = &x11{underWayland: wayland.Session()}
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
