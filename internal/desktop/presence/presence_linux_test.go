package presence

import (
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring", "wm") }

func TestALockIsHeardAfterTheSessionBusRestarts(t *testing.T) {
	bus := desktop.StartBus(t)
	name, address, _ := strings.Cut(bus.Variable, "=")
	t.Setenv(name, address)
	reports := make(chan bool, 1000)
	go Watch(t.Context(), func(away bool) { reports <- away })
	must.Equal(t, <-reports, false)
	bus.Restart()
	desktop.Await(t, "the lock to be heard", func() bool {
		desktop.Run(t, "dbus-send", "--type=signal", "/", screenSavers[0]+".ActiveChanged", "boolean:true")
		return len(reports) > 0 && <-reports
	})
}

func TestOnlyWordOfLockingOrSleepIsReported(t *testing.T) {
	changed := func(property string, value bool) *dbus.Signal {
		values := map[string]dbus.Variant{property: dbus.MakeVariant(value)}
		return &dbus.Signal{Name: properties + ".PropertiesChanged", Body: []any{session, values, []string{}}}
	}
	var now state
	var reports []bool
	for _, signal := range []*dbus.Signal{
		{Name: session + ".Lock"},
		changed("IdleHint", true),
		{Name: session + ".PauseDevice"},
		{Name: session + ".Lock"},
		changed("LockedHint", false),
		{Name: manager + ".PrepareForSleep", Body: []any{true}},
		{Name: manager + ".PrepareForSleep", Body: []any{false}},
		{Name: screenSavers[0] + ".ActiveChanged", Body: []any{true}},
	} {
		if now.apply(signal) {
			reports = append(reports, now.away())
		}
	}
	must.Equal(t, reports, []bool{true, true, false, true, false, true})
}
