// Package sessionbus connects to the desktop's D-Bus.
package sessionbus

import (
	"context"
	"time"

	"github.com/godbus/dbus/v5"
)

// Connect opens a private connection, and never launches a bus. It gives up when ctx ends or the bus has been silent for wait.
func Connect(ctx context.Context, wait time.Duration, options ...dbus.ConnOption) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(options...)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = bus.Close() })()
	err = bus.Auth(nil)
	if err == nil {
		err = bus.Hello()
	}
	if err != nil {
		_ = bus.Close()
		return nil, err
	}
	return bus, nil
}
