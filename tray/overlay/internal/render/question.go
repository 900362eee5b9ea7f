package render

import (
	"cmp"
	"image/color"
	"slices"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/overlay/internal/typeset"
)

const (
	questionHeight = 320
	// An option with more lines than this is several rows, so that all of it can be scrolled to.
	optionLines   = 4
	optionPadding = 5
	optionGap     = 4
)

func (l *layout) question() {
	q := l.Snapshot.Question
	if q == nil {
		return
	}
	l.card(l.surface, func() {
		title, top := i18n.T(assets.TextQuestion), l.y
		var buttons []control
		if labels := chosenLabels(q); labels != nil {
			buttons = append(buttons, control{i18n.T(assets.TextAnswer), l.primary(), protocol.Command{Op: protocol.OpAnswer, ID: q.ID, Labels: labels}})
		}
		if q.Confirming {
			title, buttons = i18n.T(assets.TextConfirmAnswer), append(buttons, l.cancelButton(l.faint))
		}
		right := l.heading(title, l.amber, buttons...)
		if !l.rows("question", q.ID, l.questionRows(q), questionHeight, false) {
			l.textBefore(right, top+4, i18n.T(assets.TextScrollForMore), smallType, l.dim)
		}
		l.y += 3
	})
}

// chosenLabels is nil until every part has an answer.
func chosenLabels(q *protocol.Question) (labels []string) {
	for _, part := range q.Parts {
		if len(part.Chosen) == 0 {
			return nil
		}
		labels = append(labels, part.Chosen...)
	}
	return labels
}

func (l *layout) questionRows(q *protocol.Question) (rows []row) {
	for p, part := range q.Parts {
		text := part.Text
		if part.Multiple {
			text = i18n.Tf(assets.TextChooseSeveral, text)
		}
		if p > 0 {
			rows = append(rows, blankRow(gap))
		}
		lines := l.lines(text, bodyType, textWidth)
		for i := range lines {
			rows = append(rows, row{bodyType.leading, func(l *layout) { l.paragraph(textLeft, textRight, lines[i:i+1], bodyType, l.bright) }})
		}
		for i, label := range part.Options {
			rows = append(rows, l.option(part, i, protocol.Command{Op: protocol.OpAnswerChoose, ID: q.ID, Part: p, Text: label})...)
		}
		if part.FreeText {
			rows = append(rows, row{smallType.leading + 6, func(l *layout) {
				l.text(textLeft, l.y+7, i18n.T(assets.TextOwnAnswer), smallType, l.faint)
			}})
		}
	}
	return rows
}

// option shows its position, because that can be said instead of the label. Its description is never cut: it may warn.
func (l *layout) option(part protocol.QuestionPart, at int, choose protocol.Command) (rows []row) {
	const left, right = textLeft + 30, textRight - 30
	type optionLine struct {
		typeset.Row
		style style
		ink   color.RGBA
	}
	var lines []optionLine
	for _, line := range l.lines(cmp.Or(choose.Text, "…"), plainType, right-left) {
		lines = append(lines, optionLine{line, plainType, l.bright})
	}
	if at < len(part.Descriptions) {
		for _, line := range l.lines(part.Descriptions[at], smallType, right-left) {
			lines = append(lines, optionLine{line, smallType, l.dim})
		}
	}
	chosen := slices.Contains(part.Chosen, choose.Text)
	for some := range slices.Chunk(lines, optionLines) {
		first, above, height := len(rows) == 0, 0, 2*optionPadding
		if first {
			above = optionGap
		}
		for _, line := range some {
			height += line.style.leading
		}
		rows = append(rows, row{above + height, func(l *layout) {
			area, fill := rect(textLeft, l.y+above, textWidth, height), l.raised
			if chosen {
				fill = shape.Mix(l.surface, l.action, 0.3)
			}
			l.box(area, 7, l.region(area, choose, true, fill))
			l.y = area.Min.Y + optionPadding
			if first {
				l.textBefore(left-11, l.y+2, grouped(at+1), captionType, l.dim)
			}
			if first && chosen {
				l.symbol(textRight-24, l.y+1, &checkSymbol, l.bright)
			}
			for _, line := range some {
				l.paragraph(left, right, []typeset.Row{line.Row}, line.style, line.ink)
			}
		}})
	}
	return rows
}
