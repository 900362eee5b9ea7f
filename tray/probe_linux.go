package tray

import (
	"context"

	"earshot/internal/notices"
)

// FindHost asks, once, whether anything on the desktop shows tray icons.
func FindHost(ctx context.Context) error {
	bus, err := connect(ctx)
	if err != nil {
		return notices.TrayNoHost.Wrap(err)
	}
	defer bus.Close()
	if !hostPresent(ctx, bus) {
		return notices.TrayNoHost.Err()
	}
	return nil
}
