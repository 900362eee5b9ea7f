package tray

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/platform/sessionbus"
)

const (
	watcherName = "org.kde.StatusNotifierWatcher"
	busDeadline = 3 * time.Second
)

// connect opens a connection that closes when ctx ends.
func connect(ctx context.Context) (*dbus.Conn, error) {
	return sessionbus.Connect(ctx, busDeadline, dbus.WithContext(ctx))
}

// watchHost reports whether a tray host is present, now and at each change, until the connection closes.
func watchHost(ctx context.Context, bus *dbus.Conn, changed func(present bool)) {
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	if err := errors.Join(
		bus.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, watcherName)),
		bus.AddMatchSignal(dbus.WithMatchInterface(watcherName)),
	); err != nil {
		slog.Debug("cannot watch for a tray host", "error", err)
	}
	present := hostPresent(ctx, bus)
	changed(present)
	for open := true; open; {
		_, open = <-signals
		if now := hostPresent(ctx, bus); now != present && ctx.Err() == nil {
			present = now
			changed(present)
		}
	}
}

func hostPresent(ctx context.Context, bus *dbus.Conn) bool {
	ctx, cancel := context.WithTimeout(ctx, busDeadline)
	defer cancel()
	var registered bool
	err := bus.Object(watcherName, "/StatusNotifierWatcher").CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get",
		dbus.FlagNoAutoStart, watcherName, "IsStatusNotifierHostRegistered").Store(&registered)
	// A watcher that times out counts as present, because no later signal may come to say so.
	return registered || errors.Is(err, context.DeadlineExceeded)
}
