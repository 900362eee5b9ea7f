package render

import (
	"image"
	"image/color"
	"math"
	"time"

	"earshot/assets/shape"
	"earshot/tray/overlay/internal/typeset"
)

const (
	maxSqueeze   = 4
	maxLineChars = 200
)

// layout turns one Input into marks and buttons, from the top down, in pixels at scale 1.
type layout struct {
	*Renderer
	Input
	*palette
	squeeze   int // divides the number of rows that each text may take
	y         int
	drawn     []mark
	buttons   []Button
	usedWraps map[wrapKey][]typeset.Row
	usedPanes []pane
	next      time.Time
}

func (r *Renderer) newLayout(in Input, squeeze int) *layout {
	l := &layout{Renderer: r, Input: in, palette: &dark, squeeze: squeeze, drawn: r.spareMarks[:0], usedWraps: map[wrapKey][]typeset.Row{}}
	if in.Light {
		l.palette = &light
	}
	return l
}

// overlay lays out the pill if that says it all, and else the cards. Its first two marks are the rim and the ground.
func (l *layout) overlay() {
	l.box(image.Rectangle{}, 0, l.rim)
	l.box(image.Rectangle{}, 0, l.ground)
	width, radius := Width, frameRadius
	if p, enough := l.planPill(); enough {
		l.pill(p)
		width, radius = p.width, pillHeight/2
	} else {
		l.cards()
	}
	whole, rim := l.scaled(rect(0, 0, width, l.y)), max(int(l.scale), 1)
	l.drawn[0].bounds, l.drawn[0].radius = whole, l.px(radius)
	l.drawn[1].bounds, l.drawn[1].radius = whole.Inset(rim), l.px(radius)-rim
}

// cards has the footer last, so that its buttons keep their distance from the bottom edge.
func (l *layout) cards() {
	l.header()
	l.chips()
	l.plan()
	l.keyOffer()
	l.welcome()
	l.lastReply()
	l.notice()
	l.question()
	l.help()
	l.note()
	l.enrolment()
	l.speech("assistant", l.Snapshot.Transcript.Assistant, &voiceSymbol, l.blue, l.bright)
	l.queue()
	l.request()
	l.spoken()
	l.footer()
}

func rect(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func (l *layout) px(length int) int { return int(math.Round(float64(length) * l.scale)) }

func (l *layout) unscaled(pixels float64) int { return int(math.Ceil(pixels / l.scale)) }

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

// badge is a symbol on a disc of the given size.
func (l *layout) badge(x, y, size int, figure *shape.Shape, hue color.RGBA) {
	l.box(rect(x, y, size, size), size/2, hue)
	l.drawn = append(l.drawn, mark{bounds: rect(l.px(x), l.px(y), l.px(size), l.px(size)), symbol: figure, ink: l.ground})
}

func (l *layout) progress(track image.Rectangle, share float64, hue color.RGBA) {
	l.box(track, 2, shape.Mix(l.ground, hue, 0.25))
	l.box(track, 2, hue)
	filled := &l.drawn[len(l.drawn)-1].bounds
	filled.Max.X = filled.Min.X + int(float64(filled.Dx())*min(max(share, 0), 1))
}

// card puts a rounded background behind whatever content lays out.
func (l *layout) card(fill color.RGBA, content func()) {
	const padding = 9
	top, at := l.y, len(l.drawn)
	l.box(image.Rectangle{}, cardRadius, fill)
	l.y += padding
	content()
	l.y += padding
	l.drawn[at].bounds = l.scaled(image.Rect(margin, top, Width-margin, l.y))
	l.y += gap
}
