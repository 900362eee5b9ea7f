package render

import (
	"image"
	"image/color"
	"slices"
)

// pane is a window on rows that may not all fit.
type pane struct {
	name, content string
	first         int
	bounds        image.Rectangle
}

// scroll returns the first of the rows to show, and draws a scroll bar beside the next height pixels if it is needed.
// New content starts at its head or its tail.
func (l *layout) scroll(name, content string, rows, shown, height int, tail bool) int {
	p := pane{name: name, content: content, bounds: l.scaled(rect(0, l.y, Width, height).Inset(-gap))}
	if at := slices.IndexFunc(l.panes, func(old pane) bool { return old.name == name && old.content == content }); at >= 0 {
		p.first = min(max(l.panes[at].first, 0), rows-shown)
	} else if tail {
		p.first = rows - shown
	}
	if shown < rows {
		l.usedPanes = append(l.usedPanes, p)
		thumb := max(height*shown/rows, 14)
		l.box(rect(textRight+5, l.y+(height-thumb)*p.first/(rows-shown), 3, thumb), 2, l.muted)
	}
	return p.first
}

// passage shows up to limit lines of a text that scrolls, and returns how many characters are out of sight.
func (l *layout) passage(name, text string, x int, s style, ink color.RGBA, limit int, tail bool) (above, below int) {
	lines := l.lines(text, s, textRight-x)
	if len(lines) == 0 {
		return 0, 0
	}
	shown := min(len(lines), max(limit/l.squeeze, 1))
	first := l.scroll(name, text, len(lines), shown, shown*s.leading, tail)
	if name == "draft" || name == "send" {
		l.markRespelt(text, x, lines[first:first+shown], s)
	}
	l.paragraph(x, textRight, lines[first:first+shown], s, ink)
	return lines[first].Start, lines[len(lines)-1].End - lines[first+shown-1].End
}

// row is a part of a list that scrolls as one: a line, or an option.
type row struct {
	height int
	draw   func(*layout)
}

func blankRow(height int) row { return row{height, func(*layout) {}} }

// rows draws the rows that fit in room, and reports whether those are all. It makes room for the tallest.
func (l *layout) rows(name, content string, rows []row, room int, tail bool) bool {
	room /= l.squeeze
	for _, r := range rows {
		room = max(room, r.height)
	}
	last, height := 0, 0 // the rows of the last page
	for _, r := range slices.Backward(rows) {
		if height+r.height > room {
			height = room
			break
		}
		last, height = last+1, height+r.height
	}
	first := l.scroll(name, content, len(rows), last, height, tail)
	bottom := l.y + height
	for _, r := range rows[first:] {
		next := l.y + r.height
		if next > bottom {
			break
		}
		r.draw(l)
		l.y = next
	}
	l.y = bottom
	return last == len(rows)
}
