package clipboard

import (
	"context"
	"os"

	"earshot/internal/notices"
	"earshot/internal/platform/wayland"
)

// copyText does not use wl-copy, which keeps the text in a file under /tmp.
func copyText(ctx context.Context, text string) error {
	var err error
	if wayland.Session() {
		err = copyWayland(ctx, text)
		if err == nil {
			return nil
		}
	}
	switch {
	case os.Getenv("DISPLAY") != "":
		return copyX11(ctx, text)
	case err != nil:
		return notices.ClipboardUnavailable.Causef(err, "the compositor offers neither data-control nor Xwayland")
	default:
		return notices.ClipboardUnavailable.Errorf("there is no display")
	}
}
