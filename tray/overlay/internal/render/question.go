package render

import (
	"slices"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

const (
	questionHeight = 270
	optionLines    = 3
	optionPadding  = 5
	optionGap      = 4
)

// row is a line of a question's text, or one option.
type row struct {
	height int
	draw   func()
}

func (l *layout) question() {
	q := l.Snapshot.Question
	if q == nil {
		return
	}
	l.card(card, func() {
		title, top := i18n.T(assets.TextQuestion), l.y
		var buttons []headingButton
		if labels := chosenLabels(q); labels != nil {
			buttons = append(buttons, headingButton{i18n.T(assets.TextAnswer), primary, protocol.Command{Op: protocol.OpAnswer, ID: q.ID, Labels: labels}})
		}
		if q.Confirming {
			title, buttons = i18n.T(assets.TextConfirmAnswer), append(buttons, cancelButton(faint))
		}
		right := l.heading(title, amber, buttons...)
		if !l.rows(q.ID, l.questionRows(q)) {
			l.textBefore(right, top+4, i18n.T(assets.TextScrollForMore), smallType, dim)
		}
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
			rows = append(rows, row{gap, func() {}})
		}
		for _, line := range l.lines(text, bodyType, textWidth) {
			rows = append(rows, row{bodyType.leading, func() { l.text(textLeft, l.y, line.text, bodyType, bright) }})
		}
		for i, label := range part.Options {
			choose := protocol.Command{Op: protocol.OpAnswerChoose, ID: q.ID, Part: p, Text: label}
			rows = append(rows, l.option(i+1, slices.Contains(part.Chosen, label), choose))
		}
	}
	return rows
}

// option shows its position, because that can be said instead of the label.
func (l *layout) option(position int, chosen bool, choose protocol.Command) row {
	const left, width = textLeft + 30, textWidth - 30 - 30
	lines := l.lines(choose.Text, plainType, width)
	if len(lines) > optionLines {
		lines = slices.Clone(lines[:optionLines])
		lines[optionLines-1].text += "…"
	}
	height := max(len(lines), 1)*plainType.leading + 2*optionPadding
	return row{optionGap + height, func() {
		area := rect(textLeft, l.y+optionGap, textWidth, height)
		fill, number := raised, faint
		if chosen {
			fill, number = shape.Mix(card, action, 0.45), bright
		}
		l.box(area, 7, l.region(area, choose, true, fill))
		l.y = area.Min.Y + optionPadding
		l.textBefore(left-11, l.y+2, grouped(position), captionType, number)
		if chosen {
			l.symbol(textRight-24, l.y+1, &checkSymbol, white)
		}
		l.paragraph(left, lines, plainType, bright)
	}}
}

// rows draws the rows that fit, and reports whether those are all.
func (l *layout) rows(content string, rows []row) bool {
	room := questionHeight / l.squeeze
	last, height := 0, 0 // the rows of the last page
	for _, r := range slices.Backward(rows) {
		if height+r.height > room {
			height = room
			break
		}
		last, height = last+1, height+r.height
	}
	first := l.scroll("question", content, len(rows), last, height, false)
	bottom := l.y + height
	for _, r := range rows[first:] {
		next := l.y + r.height
		if next > bottom {
			break
		}
		r.draw()
		l.y = next
	}
	l.y = bottom + 3
	return last == len(rows)
}
