package theme

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/platform/sessionbus"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

func TestThePortalsSchemeIsFollowedEvenIfItStartsLate(t *testing.T) {
	var light, reported atomic.Bool
	go Watch(t.Context(), func(is bool) {
		light.Store(is)
		reported.Store(true)
	})
	bus, err := sessionbus.Connect(t.Context(), time.Minute)
	must.Equal(t, err, nil)
	defer bus.Close()
	var scheme atomic.Uint32
	// The real portal wraps the value twice.
	read := func(_, _ string) (dbus.Variant, *dbus.Error) {
		return dbus.MakeVariant(dbus.MakeVariant(scheme.Load())), nil
	}
	must.Equal(t, bus.ExportMethodTable(map[string]any{"Read": read}, portalPath, settings), nil)
	_, err = bus.RequestName(portal, 0)
	must.Equal(t, err, nil)
	desktop.Await(t, "light", func() bool { return reported.Load() && light.Load() })

	scheme.Store(preferDark)
	must.Equal(t, bus.Emit(portalPath, settings+".SettingChanged", group, key, dbus.MakeVariant(preferDark)), nil)
	desktop.Await(t, "dark", func() bool { return !light.Load() })
}
