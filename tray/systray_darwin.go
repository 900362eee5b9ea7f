//go:build cgo

package tray

import (
	"context"

	"fyne.io/systray"

	"earshot/assets"
	"earshot/internal/platform/macos"
	"earshot/internal/protocol"
)

// run leaves the application and its loop to package macos. The library's Quit would stop that loop, so the icon goes with the process.
func run(ctx context.Context, core protocol.Core, hostChanged func(present bool)) {
	start, _ := systray.RunWithExternalLoop(nil, nil)
	present := macos.Do(start) == nil
	hostChanged(present)
	if present {
		showIcon(ctx, core, func() {})
	}
	<-ctx.Done()
}

func setIcon(icon assets.Icon)       { systray.SetIcon(icon.PNG()) }
func tooltipText(text string) string { return text }
func menuLabel(text string) string   { return text }
