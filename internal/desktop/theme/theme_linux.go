package theme

import (
	"context"
	"log/slog"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/platform/sessionbus"
)

const (
	portal, portalPath = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
	settings           = "org.freedesktop.portal.Settings"
	group, key         = "org.freedesktop.appearance", "color-scheme"
	// GNOME's light theme states no preference, so every other value is light.
	preferDark = uint32(1)

	busWait = 10 * time.Second
)

func watch(ctx context.Context, report func(light bool)) {
	bus, err := sessionbus.Connect(ctx, busWait, dbus.WithContext(ctx))
	if err != nil {
		slog.Debug("no bus to ask for the theme", "error", err)
		return
	}
	defer bus.Close()
	signals := make(chan *dbus.Signal, 4)
	bus.Signal(signals)
	// At login the portal may start after Earshot. Without these matches the first answer still holds.
	_ = bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, portal))
	_ = bus.AddMatchSignal(dbus.WithMatchInterface(settings), dbus.WithMatchArg(0, group), dbus.WithMatchArg(1, key))
	for open := true; open; _, open = <-signals {
		var scheme uint32
		if bus.Object(portal, portalPath).CallWithContext(ctx, settings+".Read", dbus.FlagNoAutoStart, group, key).Store(&scheme) == nil {
			report(scheme != preferDark)
		}
	}
}
