package typeset

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"

	"earshot/test/testkit/must"
)

// These tests need the fonts that scripts/setup-packages installs.
var setter = NewFonts().Setter(Regular, 16)

func glyphIDs(text string) (ids []font.GID) {
	for _, g := range setter.shape(LineOf(text)).glyphs {
		ids = append(ids, g.id)
	}
	return ids
}

// leftToRight lists the first character of each cluster as it lies on the screen.
func leftToRight(text string) string {
	var order []int
	for _, g := range setter.shape(LineOf(text)).glyphs {
		order = append(order, g.character)
	}
	var shown []rune
	for _, at := range slices.Compact(order) {
		shown = append(shown, []rune(text)[at])
	}
	return string(shown)
}

func TestHebrewRunsFromTheRightAndNumbersFromTheLeft(t *testing.T) {
	hebrew := strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד")
	for typed, shown := range map[string]string{
		"AB CD":              "DC BA",
		"AB main.go CD.":     ".DC main.go BA",
		"say AB CD now":      "say DC BA now",
		"say AB 12.5 CD now": "say DC 12.5 BA now",
		"say AB 12 now":      "say 12 BA now",
		"AB 12% CD":          "DC 12% BA",
	} {
		must.Equal(t, leftToRight(hebrew.Replace(typed)), hebrew.Replace(shown))
	}
}

func TestLettersAreShapedAsTheirScriptNeeds(t *testing.T) {
	joined, alone := glyphIDs("سسس"), glyphIDs("س")
	must.Equal(t, len(slices.Compact(slices.Sorted(slices.Values(append(joined, alone...))))), 4)
	must.Equal(t, glyphIDs("कि")[1], glyphIDs("क")[0]) // the vowel goes before its consonant
	must.Equal(t, len(glyphIDs("क्ष")), 1)
	must.Equal(t, setter.Width(LineOf("ที่")), setter.Width(LineOf("ท")))
	for _, sequence := range []string{"👩🏽‍💻", "🇯🇵", "1️⃣"} {
		must.Equal(t, setter.Width(LineOf(sequence)), setter.Width(LineOf("✅")))
	}
}

func TestCodeKeepsEachOfItsCharacters(t *testing.T) {
	const code = "a->b => 2x3 fi"
	var apart []font.GID
	for _, r := range code {
		apart = append(apart, glyphIDs(string(r))...)
	}
	must.Equal(t, glyphIDs(code), apart)
}

func TestEveryScriptHasAFontAndTheRestIsSpelt(t *testing.T) {
	for _, r := range "aЖ发한あبאकทবஅሀა✓→✅" {
		if ids := glyphIDs(string(r)); len(ids) != 1 || ids[0] == 0 {
			t.Errorf("%c became %v", r, ids)
		}
	}
	must.Equal(t, glyphIDs("\U0010fffd"), glyphIDs("[U+10FFFD]"))
}

func TestATickIsGreenAndACrossIsRed(t *testing.T) {
	redness := func(emoji string) (sum int) {
		page := image.NewRGBA(image.Rect(0, -20, 30, 10))
		setter.Draw(page, image.Point{}, LineOf(emoji), color.RGBA{A: 0xff})
		for pixel := range slices.Chunk(page.Pix, 4) {
			sum += int(pixel[0]) - int(pixel[1])
		}
		return sum
	}
	if tick, cross := redness("✅"), redness("❌"); tick > -3000 || cross < 3000 {
		t.Errorf("the tick is %d and the cross %d", tick, cross)
	}
}

func TestWrappingKeepsTheWidthAndPunctuationOffLineStarts(t *testing.T) {
	text := "请给上传客户端加上重试逻辑，使用 exponential backoff，最多五次。然后补一个测试（不要改接口）。\n\n" +
		"أضف إعادة المحاولة إلى عميل الرفع ثم شغّل go test\nเพิ่มการลองใหม่ให้กับไคลเอนต์อัปโหลดแล้วรันการทดสอบ\n" + strings.Repeat("x", 200)
	for width := 90.0; width < 440; width += 7 {
		for _, row := range setter.Wrap(text, width) {
			if setter.Width(row.Line) > width+2 {
				t.Errorf("%q is wider than %v", row.Text, width)
			}
			if strings.IndexAny(row.Text, "，。）่้ัิ") == 0 {
				t.Errorf("at width %v a line starts badly: %q", width, row.Text)
			}
			if strings.Contains(row.Text, "go") && !row.RightToLeft {
				t.Errorf("%q lost the direction of its paragraph", row.Text)
			}
		}
	}
}

func TestShortenCutsBetweenClusters(t *testing.T) {
	const coder = "👩🏽‍💻"
	room := setter.Width(LineOf(coder+coder+"…")) + 1
	must.Equal(t, setter.Shorten(strings.Repeat(coder, 9), room), coder+coder+"…")
	must.Equal(t, setter.Shorten(coder, room), coder)
}

func TestLatinTextLoadsOneFontAndOtherFilesAreSkipped(t *testing.T) {
	fonts := NewFonts()
	fonts.Setter(Regular, 14).Wrap("It’s “plain” — really…", 100)
	must.Equal(t, len(fonts.faces), 1)
	must.Equal(t, fonts.find(slices.Values([]fontFile{{path: "fonts.go"}, {path: "missing"}}), "a", false) == nil, true)
}
