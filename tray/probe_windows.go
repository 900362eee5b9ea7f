package tray

import (
	"context"

	"earshot/internal/notices"
)

// FindHost looks for the taskbar.
func FindHost(context.Context) error {
	if nextWindow("Shell_TrayWnd", 0) == 0 {
		return notices.TrayNoHost.Err()
	}
	return nil
}
