package clipboard

import (
	"context"
	"os"
	"os/exec"
	"strings"

	"earshot/internal/view"
)

func copyText(ctx context.Context, text string) error {
	wayland, x11 := os.Getenv("WAYLAND_DISPLAY") != "", os.Getenv("DISPLAY") != ""
	wlCopy, missing := exec.LookPath("wl-copy")
	switch {
	case wayland && missing == nil:
		// Its output is not captured: wl-copy leaves a child behind that would hold the pipe open.
		cmd := exec.CommandContext(ctx, wlCopy, "--type", "text/plain;charset=utf-8")
		cmd.Stdin = strings.NewReader(text)
		return cmd.Run()
	case x11:
		return copyX11(ctx, text)
	case wayland:
		return view.ClipboardUnavailable.Errorf("install wl-clipboard")
	default:
		return view.ClipboardUnavailable.Errorf("there is no display")
	}
}
