package hotkey

import (
	"context"
	"errors"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/notices"
	"earshot/internal/platform/sessionbus"
)

// ErrWayland is the cause when Register fails because the compositor owns the keyboard. Use Request instead.
var ErrWayland = errors.New("only the compositor can bind a key")

const (
	// portalWait outlasts the 25 s that a portal, as it starts, waits for a backend that is stuck.
	portalWait = time.Minute
	closeWait  = time.Second

	// Retries back off, because the request itself may be what crashes the portal.
	firstPause   = 100 * time.Millisecond
	longestPause = time.Minute
)

// Shortcut is an action that the desktop is asked to give a key.
type Shortcut struct {
	// Preferred is not binding: the desktop, or the user in its settings, may pick another key or none.
	Preferred   Combo
	Description string
	// Changed gets exactly one down and one up per hold.
	Changed func(down bool)
}

// Request keeps shortcuts bound through the GlobalShortcuts portal until ctx ends, across the portal's
// restarts. At each change, bound hears which key each preferred one really got, or why there are none.
// Every callback runs on the caller's goroutine.
func Request(ctx context.Context, shortcuts []Shortcut, bound func(keys map[Combo]string, err error)) {
	var failure notices.Code
	onChange := func(keys map[Combo]string, err error) {
		if err == nil || notices.CodeOf(err) != failure {
			bound(keys, err)
		}
		failure = notices.CodeOf(err)
	}
	for pause, confirming := firstPause, false; ; {
		bus, err := connectBus(ctx)
		if err != nil {
			if ctx.Err() == nil {
				onChange(nil, notices.HotkeyUnavailable.Wrap(err))
			}
			return
		}
		began := time.Now()
		s := session{bus: bus, shortcuts: shortcuts, bound: onChange, confirming: confirming, retryBackend: pause < longestPause, held: map[Combo]time.Time{}}
		confirming = errors.Is(s.run(ctx), errUnconfirmed)
		_ = bus.Close()
		if confirming {
			continue
		}
		if time.Since(began) > longestPause {
			pause = firstPause
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			pause = min(2*pause, longestPause)
		}
	}
}

// CheckPortal fails unless the desktop has the GlobalShortcuts portal. It binds nothing.
func CheckPortal(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, displayWait)
	defer cancel()
	bus, err := connectBus(ctx)
	if err == nil {
		defer bus.Close()
		_, err = portalVersion(ctx, bus)
	}
	if err != nil {
		return notices.HotkeyUnavailable.Wrap(err)
	}
	return nil
}

func portalVersion(ctx context.Context, bus *dbus.Conn) (version uint32, err error) {
	err = bus.Object(portalName, portalPath).CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", 0, shortcutsInterface, "version").Store(&version)
	return version, err
}

// connectBus keeps signals in order however many wait, or an up could overtake its down.
func connectBus(ctx context.Context) (*dbus.Conn, error) {
	return sessionbus.Connect(ctx, displayWait, dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
}
