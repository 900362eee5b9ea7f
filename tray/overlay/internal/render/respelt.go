package render

import (
	"strings"
	"unicode/utf8"

	"earshot/assets/shape"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
	"earshot/tray/overlay/internal/typeset"
)

// markRespelt puts a chip behind each respelt name in the rows about to be drawn. A click on it brings back what was said.
// text is the draft, the part of it that is being sent, or the rest.
func (l *layout) markRespelt(text string, x int, rows []typeset.Row, s style) {
	draft := l.Snapshot.Draft
	if len(draft.Respelt) == 0 {
		return
	}
	skipped := 0
	if !strings.HasPrefix(draft.Text, text) {
		if !strings.HasSuffix(draft.Text, text) {
			return
		}
		skipped = utf8.RuneCountInString(draft.Text[:len(draft.Text)-len(text)])
	}
	// Rows count the characters that are left after Plain.
	characters, counted, start := []rune(text), 0, 0
	for i, name := range draft.Respelt {
		at := name.At - skipped
		if at < counted || at > len(characters) {
			continue
		}
		start += utf8.RuneCountInString(front.Plain(string(characters[counted:at])))
		counted = at
		click := protocol.Command{Op: protocol.OpDraftAsSaid, Draft: draft.ID, Revision: draft.Revision, Part: i + 1}
		for n, row := range rows {
			from, to := max(start-row.Start, 0), min(start+utf8.RuneCountInString(name.Text), row.End)-row.Start
			if from >= to {
				continue
			}
			left, right := l.setter(s).Span(row.Line, from, to)
			chip := rect(l.rowLeft(x, textRight, row, s)+l.unscaled(left)-2, l.y+n*s.leading+1, l.unscaled(right-left)+3, s.leading-2)
			l.box(chip, 4, l.region(chip, click, true, shape.Mix(l.surface, l.violet, 0.25)))
		}
	}
}
