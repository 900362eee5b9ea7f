package render

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"earshot/assets/shape"
	"earshot/tray/overlay/internal/typeset"
)

// overhang is how far Thai and Arabic reach beyond their line.
const overhang = 5

func (l *layout) width(text string, s style) int {
	return l.unscaled(l.setter(s).Width(typeset.LineOf(text)))
}

func (l *layout) fit(text string, s style, width int) string {
	return l.setter(s).Shorten(text, float64(width)*l.scale)
}

// text draws one line whose top is at y, and returns where it ends.
func (l *layout) text(x, y int, text string, s style, ink color.RGBA) int {
	return l.line(x, y, typeset.LineOf(text), s, ink)
}

func (l *layout) line(x, y int, line typeset.Line, s style, ink color.RGBA) int {
	if line.Text == "" {
		return x
	}
	const capHeight = 0.72
	width := l.unscaled(l.setter(s).Width(line))
	baseline := (float64(y) + (float64(s.leading)+capHeight*s.size)/2) * l.scale
	l.drawn = append(l.drawn, mark{
		bounds: l.scaled(rect(x, y, width, s.leading).Inset(-overhang)), ink: ink,
		line: line, style: s, baseline: image.Pt(l.px(x), int(math.Round(baseline))),
	})
	return x + width
}

// textBefore draws one line that ends at right, and returns where it starts.
func (l *layout) textBefore(right, y int, text string, s style, ink color.RGBA) int {
	x := right - l.width(text, s)
	l.text(x, y, text, s, ink)
	return x
}

type wrapKey struct {
	text  string
	style style
	width int
}

// lines wraps text once for as long as it stays on show.
func (l *layout) lines(text string, s style, width int) []typeset.Row {
	key := wrapKey{text, s, width}
	rows, known := l.wraps[key]
	if !known {
		rows = l.setter(s).Wrap(text, float64(width)*l.scale)
	}
	l.usedWraps[key] = rows
	return rows
}

// rowLeft is where a row begins between two edges. One that runs from the right ends at the right edge.
func (l *layout) rowLeft(left, right int, row typeset.Row, s style) int {
	if row.RightToLeft {
		return right - l.unscaled(l.setter(s).Width(row.Line))
	}
	return left
}

func (l *layout) paragraph(left, right int, rows []typeset.Row, s style, ink color.RGBA) {
	for _, row := range rows {
		l.line(l.rowLeft(left, right, row, s), l.y, row.Line, s, ink)
		l.y += s.leading
	}
}

// span is a few words among others on a line, perhaps after a symbol.
type span struct {
	text   string
	style  style
	ink    color.RGBA
	figure *shape.Shape
	// elastic words are cut short when the line has too little room.
	elastic bool
}

func (l *layout) spansWidth(spans ...span) (width int) {
	for _, s := range spans {
		width += l.width(s.text, s.style) + gap
		if s.figure != nil {
			width += symbolSize
		}
	}
	return max(width-gap, 0)
}

// squeezed cuts the elastic span so that all fit in room, and reports whether that leaves enough of it.
func (l *layout) squeezed(spans []span, room int) bool {
	const enough = 110
	for i, s := range spans {
		if excess := l.spansWidth(spans...) - room; s.elastic && excess > 0 {
			spans[i].text = l.fit(s.text, s.style, max(l.width(s.text, s.style)-excess, enough))
		}
	}
	return l.spansWidth(spans...) <= room
}

// spans draws a line around a height.
func (l *layout) spans(x, middle int, spans ...span) {
	for _, s := range spans {
		if s.figure != nil {
			l.symbol(x-2, middle-symbolSize/2, s.figure, s.ink)
			x += symbolSize
		}
		x = l.text(x, middle-s.style.leading/2, s.text, s.style, s.ink) + gap
	}
}

// grouped writes a count with thousands separators.
func grouped(count int) string {
	if count < 1000 {
		return strconv.Itoa(count)
	}
	return fmt.Sprintf("%s,%03d", grouped(count/1000), count%1000)
}
