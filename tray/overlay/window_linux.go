package overlay

import (
	"log/slog"

	"earshot/internal/platform/wayland"
)

// openWindow turns to Xwayland where the compositor has no layer-shell, as in GNOME.
func openWindow() (window, error) {
	if wayland.Session() {
		layer, err := openLayerWindow()
		if err == nil {
			return layer, nil
		}
		slog.Debug("the overlay cannot use layer-shell", "error", err)
	}
	return openX11Window()
}
