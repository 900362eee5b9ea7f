package tray

import (
	"context"

	"earshot/internal/view"
)

// FindHost looks for the taskbar.
func FindHost(context.Context) error {
	if nextWindow("Shell_TrayWnd", 0) == 0 {
		return view.TrayNoHost.Err()
	}
	return nil
}
