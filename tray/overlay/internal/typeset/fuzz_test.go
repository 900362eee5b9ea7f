package typeset

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"earshot/test/testkit/must"
	"earshot/tray/internal/front"
)

// What the overlay leaves out of a draft would be sent unseen.
func FuzzWrappingHidesNothing(f *testing.F) {
	f.Add("Fix the log-in test.\r\n修复测试，然后（再）运行。e\u0301 🇯🇵\u202e  a_very_long_name_without_a_break", uint8(90))
	f.Add("תקן את main.go 12 מהר\nأصلح ١٢٣ (الاختبار) 👩🏽‍💻 परीक्षण ทดสอบ \U0010fffd\xff", uint8(40))
	setter, squeeze := NewFonts().Setter(Regular, 14), strings.NewReplacer(" ", "", "\n", "")
	page := image.NewRGBA(image.Rect(0, -20, 256, 10))
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		var shown strings.Builder
		for _, row := range setter.Wrap(text, float64(width)) {
			shown.WriteString(row.Text)
			must.Equal(t, strings.Contains(row.Text, "\n"), false)
			setter.Draw(page, image.Point{}, row.Line, color.RGBA{A: 0xff})
		}
		must.Equal(t, squeeze.Replace(shown.String()), squeeze.Replace(front.Plain(text)))
	})
}
