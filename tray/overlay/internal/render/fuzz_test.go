package render

import (
	"strings"
	"testing"

	"golang.org/x/image/math/fixed"

	"earshot/test/testkit/must"
	"earshot/tray/internal/front"
)

// What the overlay leaves out of a draft would be sent unseen.
func FuzzWrappingHidesNothing(f *testing.F) {
	f.Add("Fix the log-in test.\r\n修复测试，然后（再）运行。e\u0301 🇯🇵\u202e  a_very_long_name_without_a_break", uint8(90))
	setter, squeeze := renderer(f, 1).typesetter(bodyType), strings.NewReplacer(" ", "", "\n", "")
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		var shown strings.Builder
		for _, row := range setter.wrap(text, fixed.I(int(width))) {
			shown.WriteString(row.text)
			must.Equal(t, strings.Contains(row.text, "\n"), false)
		}
		must.Equal(t, squeeze.Replace(shown.String()), squeeze.Replace(front.Plain(text)))
	})
}
