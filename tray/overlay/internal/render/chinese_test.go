package render

import (
	"maps"
	"slices"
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
	r, translations := New(1), slices.Collect(maps.Values(chinese.Phrases))
	for name, s := range states() {
		frame := r.Render(viewOf(name, s))
		for _, m := range r.marks {
			m.bounds = m.bounds.Inset(overhang)
			if chinese.Phrases[m.line.Text] != "" && len(s.Help) == 0 && s.LastReply == nil { // those are given in English
				t.Errorf("%s shows %q in English", name, m.line.Text)
			}
			if !strings.ContainsFunc(m.line.Text, func(c rune) bool { return unicode.Is(unicode.Han, c) }) {
				continue
			}
			if strings.HasSuffix(m.line.Text, "…") && !slices.Contains(translations, m.line.Text) || m.bounds.Max.X > Width-margin {
				t.Errorf("%s cuts off %q", name, m.line.Text)
			}
			for _, button := range frame.Buttons {
				if button.Command.Op == protocol.OpDraftAsSaid { // it lies behind a word of a longer line
					continue
				}
				if b := button.Bounds; m.bounds.Overlaps(b.Inset(4)) && (m.bounds.Min.X < b.Min.X || m.bounds.Max.X > b.Max.X) {
					t.Errorf("in %s, %q crosses the edge of a button", name, m.line.Text)
				}
			}
		}
		checkNoTextOverlaps(t, name, r)
	}
	savePictures(t, r)
}
