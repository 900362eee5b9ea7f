package tray

import (
	"context"
	"log/slog"
	"strings"
	"sync"

	"fyne.io/systray"

	"earshot/assets"
	"earshot/internal/platform/sessionbus"
	"earshot/internal/protocol"
)

func run(ctx context.Context, core protocol.Core, hostChanged func(present bool)) {
	bus, err := connect(ctx)
	if err != nil {
		slog.Debug("no session bus for the tray", "error", err)
		hostChanged(false)
		<-ctx.Done()
		return
	}
	// The library's own end function is not used: it crashes if the bus could not be reached.
	start, _ := systray.RunWithExternalLoop(nil, nil)
	systray.SetTitle(assets.TextAppName)
	var workers sync.WaitGroup
	workers.Go(func() {
		for {
			watchHost(ctx, bus, hostChanged)
			bus, err = sessionbus.Reconnect(ctx, busDeadline)
			if err != nil {
				return
			}
			start() // offers the icon as it is now on the new bus
		}
	})
	showIcon(ctx, core, sync.OnceFunc(start)) // after the first appearance is set, so that the host never sees an empty icon
	systray.Quit()
	workers.Wait()
}

// Some hosts read a tooltip as markup and others do not, so escaping would be wrong for one of them.
var withoutMarkup = strings.NewReplacer("<", "‹", ">", "›", "&", "＆")

func tooltipText(text string) string { return withoutMarkup.Replace(text) }

// menuLabel doubles the sign that would mark a mnemonic.
func menuLabel(text string) string { return strings.ReplaceAll(text, "_", "__") }

func setIcon(icon assets.Icon) {
	defer func() {
		// The library panics here once the bus has gone.
		if cause := recover(); cause != nil {
			slog.Debug("cannot change the tray icon", "error", cause)
		}
	}()
	systray.SetIcon(icon.PNG())
}
