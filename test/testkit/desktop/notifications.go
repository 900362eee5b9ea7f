package desktop

import (
	"fmt"
	"sync"
	"testing"

	"github.com/godbus/dbus/v5"
)

// KeepNotifications is the desktop's notification server until the test ends.
// It returns a function that gives all that it has been sent, a line for each.
func KeepNotifications(t testing.TB) (history func() string) {
	t.Helper()
	const name = "org.freedesktop.Notifications"
	var mu sync.Mutex
	var kept string
	notify := func(app string, _ uint32, icon, title, body string, actions []string, hints map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
		mu.Lock()
		defer mu.Unlock()
		kept += fmt.Sprintln(app, icon, title, body, actions, hints)
		return 1, nil
	}
	bus, err := dbus.ConnectSessionBus()
	if err == nil {
		t.Cleanup(func() { _ = bus.Close() })
		err = bus.ExportMethodTable(map[string]any{"Notify": notify}, "/org/freedesktop/Notifications", name)
	}
	if err == nil {
		_, err = bus.RequestName(name, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	return func() string {
		mu.Lock()
		defer mu.Unlock()
		return kept
	}
}
