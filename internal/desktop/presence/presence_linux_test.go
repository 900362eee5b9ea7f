package presence

import (
	"testing"

	"github.com/godbus/dbus/v5"

	"earshot/test/testkit/must"
)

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
