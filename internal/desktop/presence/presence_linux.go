// Package presence tells when the user's desktop is locked or asleep.
package presence

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/platform/sessionbus"
)

const (
	logind     = "org.freedesktop.login1"
	logindPath = "/org/freedesktop/login1"
	manager    = logind + ".Manager"
	session    = logind + ".Session"
	properties = "org.freedesktop.DBus.Properties"

	busWait = 10 * time.Second
)

// screenSavers announce a lock on desktops that do not tell logind.
var screenSavers = []string{
	"org.freedesktop.ScreenSaver", "org.gnome.ScreenSaver", "org.xfce.ScreenSaver", "org.cinnamon.ScreenSaver", "org.mate.ScreenSaver",
}

type state struct{ locked, asleep bool }

func (s *state) away() bool { return s.locked || s.asleep }

// Watch reports the state at the start and after each lock or sleep signal, until ctx ends.
func Watch(ctx context.Context, report func(away bool)) {
	var now state
	// The system bus closes its channel when it goes.
	system, desktop := make(chan *dbus.Signal, 16), make(chan *dbus.Signal, 16)
	if err := now.followLogind(ctx, system); err != nil {
		slog.Debug("logind does not tell of locking or sleep", "error", err)
	}
	if err := followScreenSavers(ctx, desktop); err != nil {
		slog.Debug("no screen saver tells of locking", "error", err)
	}
	report(now.away())
	for {
		var signal *dbus.Signal
		select {
		case signal = <-system:
			if signal == nil {
				system = nil
			}
		case signal = <-desktop:
		case <-ctx.Done():
			return
		}
		if signal != nil && now.apply(signal) {
			report(now.away())
		}
	}
}

func (s *state) followLogind(ctx context.Context, signals chan *dbus.Signal) error {
	bus, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return err
	}
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchSender(logind), dbus.WithMatchMember("PrepareForSleep")); err != nil {
		return err
	}
	var path dbus.ObjectPath
	id := cmp.Or(os.Getenv("XDG_SESSION_ID"), "auto") // a user service has no id, and gets the graphical session
	if err := bus.Object(logind, logindPath).Call(manager+".GetSession", 0, id).Store(&path); err != nil {
		return err
	}
	if err := bus.AddMatchSignal(dbus.WithMatchSender(logind), dbus.WithMatchObjectPath(path)); err != nil {
		return err
	}
	return bus.Object(logind, path).StoreProperty(session+".LockedHint", &s.locked)
}

// followScreenSavers goes on after a restart of the session bus, or a lock would no longer end a call.
func followScreenSavers(ctx context.Context, signals chan<- *dbus.Signal) error {
	bus, err := sessionbus.Connect(ctx, busWait, dbus.WithContext(ctx))
	if err != nil {
		return err
	}
	heard := subscribeToScreenSavers(bus)
	go func() {
		for {
			for signal := range heard {
				select {
				case signals <- signal:
				case <-ctx.Done():
				}
			}
			bus, err := sessionbus.Reconnect(ctx, busWait)
			if err != nil {
				return
			}
			heard = subscribeToScreenSavers(bus)
		}
	}()
	return nil
}

// subscribeToScreenSavers returns a channel that closes with the connection.
func subscribeToScreenSavers(bus *dbus.Conn) <-chan *dbus.Signal {
	heard := make(chan *dbus.Signal, 16)
	bus.Signal(heard)
	for _, saver := range screenSavers {
		if err := bus.AddMatchSignal(dbus.WithMatchInterface(saver), dbus.WithMatchMember("ActiveChanged")); err != nil {
			slog.Debug("a screen saver cannot be followed", "error", err)
		}
	}
	return heard
}

// apply follows the latest signal, because desktops differ in which ones they send. Other session changes must
// not be reported: some lockers never announce the unlock, and repeating the stale state would end a call.
func (s *state) apply(signal *dbus.Signal) (relevant bool) {
	switch signal.Name {
	case manager + ".PrepareForSleep":
		return dbus.Store(signal.Body, &s.asleep) == nil
	case session + ".Lock", session + ".Unlock":
		s.locked = signal.Name == session+".Lock"
		return true
	case properties + ".PropertiesChanged":
		var of string
		var changed map[string]dbus.Variant
		var invalidated []string
		if dbus.Store(signal.Body, &of, &changed, &invalidated) == nil {
			if locked, given := changed["LockedHint"].Value().(bool); given {
				s.locked = locked
				return true
			}
		}
	}
	for _, saver := range screenSavers {
		if signal.Name == saver+".ActiveChanged" {
			return dbus.Store(signal.Body, &s.locked) == nil
		}
	}
	return false
}
