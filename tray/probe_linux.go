package tray

import (
	"context"

	"earshot/internal/view"
)

// FindHost asks, once, whether anything on the desktop shows tray icons.
func FindHost(ctx context.Context) error {
	bus, err := connect(ctx)
	if err != nil {
		return view.TrayNoHost.Wrap(err)
	}
	defer bus.Close()
	if !hostPresent(ctx, bus) {
		return view.TrayNoHost.Err()
	}
	return nil
}
