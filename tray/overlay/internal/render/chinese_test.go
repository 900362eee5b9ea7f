package render

import (
	"strings"
	"testing"
	"unicode"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

// With -artifacts, this test also saves a picture of each state.
func TestChineseIsWholeAndFitsItsButtons(t *testing.T) {
	chinese := assets.Catalog(i18n.Chinese)
	i18n.UseCatalog(chinese)
	t.Cleanup(func() { i18n.UseCatalog(assets.Catalog(i18n.English)) })
	r := renderer(t, 1)
	for name, s := range states() {
		frame := r.Render(Input{Snapshot: s, Now: noon})
		for _, m := range r.marks {
			if chinese.Phrases[m.text] != "" {
				t.Errorf("%s shows %q in English", name, m.text)
			}
			if !strings.ContainsFunc(m.text, func(c rune) bool { return unicode.Is(unicode.Han, c) }) {
				continue
			}
			if strings.HasSuffix(m.text, "…") && !strings.HasPrefix(m.text, "正在") || m.bounds.Max.X > barWidth-margin {
				t.Errorf("%s cuts off %q", name, m.text)
			}
			for _, button := range frame.Buttons {
				if button.Command.Op == protocol.OpDraftAsSaid { // it lies behind a word of a longer line
					continue
				}
				if b := button.Bounds; m.bounds.Overlaps(b.Inset(4)) && (m.bounds.Min.X < b.Min.X || m.bounds.Max.X > b.Max.X) {
					t.Errorf("in %s, %q crosses the edge of a button", name, m.text)
				}
			}
		}
		savePicture(t, name, frame)
	}
}
