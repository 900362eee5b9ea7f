package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"golang.org/x/image/math/fixed"

	"earshot/assets/shape"
	"earshot/internal/protocol"
)

const maxSqueeze = 3

// layout turns one Input into marks and buttons, from the top down, in pixels at scale 1.
type layout struct {
	*Renderer
	Input
	squeeze   int // divides the number of rows that each text may take
	y         int
	drawn     []mark
	buttons   []Button
	usedWraps []wrapped
	usedPanes []pane
	next      time.Time
}

func rect(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func (l *layout) px(length int) int { return int(math.Round(float64(length) * l.scale)) }

func (l *layout) scaled(r image.Rectangle) image.Rectangle {
	return image.Rect(l.px(r.Min.X), l.px(r.Min.Y), l.px(r.Max.X), l.px(r.Max.Y))
}

func (l *layout) redrawAt(when time.Time) {
	if l.next.IsZero() || when.Before(l.next) {
		l.next = when
	}
}

func (l *layout) box(r image.Rectangle, radius int, ink color.RGBA) {
	l.drawn = append(l.drawn, mark{bounds: l.scaled(r), radius: l.px(radius), ink: ink})
}

func (l *layout) symbol(x, y int, figure *shape.Shape, ink color.RGBA) {
	l.drawn = append(l.drawn, mark{bounds: rect(l.px(x), l.px(y), l.px(symbolSize), l.px(symbolSize)), symbol: figure, ink: ink})
}

func (l *layout) width(text string, s style) int {
	return int(math.Ceil(float64(l.typesetter(s).width(text)) / 64 / l.scale))
}

func (l *layout) fit(text string, s style, width int) string {
	return l.typesetter(s).shorten(text, fixed.I(l.px(width)))
}

// text draws one line whose top is at y, and returns where it ends.
func (l *layout) text(x, y int, text string, s style, ink color.RGBA) int {
	if text == "" {
		return x
	}
	const capHeight, overhang = 0.72, 2
	width := l.width(text, s)
	baseline := (float64(y) + (float64(s.leading)+capHeight*s.size)/2) * l.scale
	l.drawn = append(l.drawn, mark{
		bounds: l.scaled(rect(x, y, width, s.leading).Inset(-overhang)), ink: ink,
		text: text, style: s, baseline: image.Pt(l.px(x), int(math.Round(baseline))),
	})
	return x + width
}

// textBefore draws one line that ends at right, and returns where it starts.
func (l *layout) textBefore(right, y int, text string, s style, ink color.RGBA) int {
	x := right - l.width(text, s)
	l.text(x, y, text, s, ink)
	return x
}

// lines wraps text once for as long as it stays on show. Comparing a string with itself costs nothing, however long it is.
func (l *layout) lines(text string, s style, width int) []line {
	at := slices.IndexFunc(l.wraps, func(w wrapped) bool { return w.style == s && w.width == width && w.text == text })
	if at < 0 {
		at = len(l.wraps)
		l.wraps = append(l.wraps, wrapped{text, s, width, l.typesetter(s).wrap(text, fixed.I(l.px(width)))})
	}
	l.usedWraps = append(l.usedWraps, l.wraps[at])
	return l.wraps[at].lines
}

func (l *layout) paragraph(x int, lines []line, s style, ink color.RGBA) {
	for _, row := range lines {
		l.text(x, l.y, row.text, s, ink)
		l.y += s.leading
	}
}

// card puts a rounded background behind whatever content lays out.
func (l *layout) card(fill color.RGBA, content func()) {
	const padding = 9
	top, at := l.y, len(l.drawn)
	l.box(image.Rectangle{}, cardRadius, fill)
	l.y += padding
	content()
	l.y += padding
	l.drawn[at].bounds = l.scaled(image.Rect(margin, top, barWidth-margin, l.y))
	l.y += gap
}

// region makes an area clickable and returns its fill, lit or pressed as the pointer has it.
func (l *layout) region(r image.Rectangle, cmd protocol.Command, enabled bool, fill color.RGBA) color.RGBA {
	button := Button{Bounds: l.scaled(r), Command: cmd, Disabled: !enabled}
	l.buttons = append(l.buttons, button)
	switch id := button.ID(); {
	case !enabled || id != l.Hover:
		return fill
	case id == l.Pressed:
		return shape.Mix(fill, ground, 0.3)
	}
	return shape.Mix(fill, white, 0.1)
}

// buttonColours is a button's colours.
type buttonColours struct{ fill, ink color.RGBA }

var (
	primary   = buttonColours{action, white}
	secondary = buttonColours{raised, bright}
	inactive  = buttonColours{card, muted}
)

func (l *layout) button(r image.Rectangle, label string, s style, f buttonColours, cmd protocol.Command) {
	l.box(r, r.Dy()*3/10, l.region(r, cmd, f != inactive, f.fill))
	l.text(r.Min.X+(r.Dx()-l.width(label, s))/2, r.Min.Y+(r.Dy()-s.leading)/2, label, s, f.ink)
}

// pane is a window on rows that may not all fit.
type pane struct {
	name, content string
	first         int
	bounds        image.Rectangle
}

// scroll returns the first of the rows to show, and draws a scroll bar beside the next height pixels if it is needed.
// New content starts at its head or its tail.
func (l *layout) scroll(name, content string, rows, shown, height int, tail bool) int {
	p := pane{name: name, content: content, bounds: l.scaled(rect(0, l.y, barWidth, height).Inset(-gap))}
	if at := slices.IndexFunc(l.panes, func(old pane) bool { return old.name == name && old.content == content }); at >= 0 {
		p.first = min(max(l.panes[at].first, 0), rows-shown)
	} else if tail {
		p.first = rows - shown
	}
	if shown < rows {
		l.usedPanes = append(l.usedPanes, p)
		thumb := max(height*shown/rows, 14)
		l.box(rect(textRight+5, l.y+(height-thumb)*p.first/(rows-shown), 3, thumb), 2, muted)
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
	l.paragraph(x, lines[first:first+shown], s, ink)
	return lines[first].start, lines[len(lines)-1].end - lines[first+shown-1].end
}
