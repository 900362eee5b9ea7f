// Package sessionbus connects to the desktop's D-Bus.
package sessionbus

import (
	"context"
	"time"

	"github.com/godbus/dbus/v5"
)

const retryPause = time.Second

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

// Reconnect waits for a bus that was lost to come back. The connection closes when ctx ends, and before that there is no error.
func Reconnect(ctx context.Context, wait time.Duration) (*dbus.Conn, error) {
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryPause):
		}
		if bus, err := Connect(ctx, wait, dbus.WithContext(ctx)); err == nil {
			return bus, nil
		}
	}
}
