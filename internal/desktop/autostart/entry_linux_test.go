package autostart

import (
	"testing"

	"earshot/test/testkit/must"
)

func FuzzSettingOneKeyLeavesTheRest(f *testing.F) {
	f.Add("# c\r\nName = Earshot\r\nHidden=false\nHidden\n\n[Desktop Action a]\nName=b\nHidden=1")
	f.Fuzz(func(t *testing.T, rest string) {
		before := entry("[Desktop Entry]\n" + rest)
		after := before.with("Hidden", "true")
		must.Equal(t, []string{after.get("Hidden"), after.with("Hidden", "").get("Hidden"), after.get("Name")}, []string{"true", "", before.get("Name")})
	})
}
