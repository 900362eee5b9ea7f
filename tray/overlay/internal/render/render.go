// Package render draws the overlay in software, the same on every platform:
// a snapshot and the time go in; a picture and the places that can be clicked come out.
package render

import (
	"image"
	"time"

	"earshot/internal/protocol"
	"earshot/tray/overlay/internal/typeset"
)

// Input is what a frame depends on, besides how far each text is scrolled.
type Input struct {
	Snapshot       *protocol.Snapshot
	Now            time.Time
	Hover, Pressed ButtonID
	// Room is the height to stay within by showing fewer lines. Zero is no limit.
	Room int
	// Light is true on a desktop with a light theme.
	Light bool
	// Welcome shows the first steps.
	Welcome bool
	Reply   ReplyView
}

// ReplyView is how much of the agent's last reply is shown.
type ReplyView int

// A hidden reply has a button that opens it.
const (
	ReplyHidden ReplyView = iota
	ReplySummary
	ReplyWhole
)

// These clicks change only what is shown, and are not for the core.
const (
	OpOpenReply  protocol.Op = "overlay.open-reply"
	OpCloseReply protocol.Op = "overlay.close-reply"
)

// Frame is valid until the next Render.
type Frame struct {
	Image   *image.RGBA
	Changed []image.Rectangle // since the previous frame
	Buttons []Button
	// Next is when the picture changes by itself, or the zero time.
	Next time.Time
}

// Button is a place to click.
type Button struct {
	Bounds   image.Rectangle
	Command  protocol.Command
	Disabled bool
}

// ButtonID recognises a button from one frame to the next.
type ButtonID struct {
	op         protocol.Op
	id, text   string
	part       int
	afterwards bool
}

// ID is zero for the zero Button.
func (b Button) ID() ButtonID {
	return ButtonID{b.Command.Op, b.Command.ID, b.Command.Text, b.Command.Part, b.Command.Afterwards}
}

// Renderer holds the fonts and the last picture, so that it can repaint only what changed.
type Renderer struct {
	scale      float64
	fonts      *typeset.Fonts
	setters    map[style]*typeset.Setter
	image      *image.RGBA
	marks      []mark
	spareMarks []mark
	wraps      map[wrapKey][]typeset.Row
	panes      []pane
	reply      replyRows
}

// New returns a Renderer that has loaded no font yet. Scale 1 suits 96 dots per inch.
func New(scale float64) *Renderer {
	return &Renderer{scale: scale, fonts: typeset.NewFonts(), setters: map[style]*typeset.Setter{}}
}

// Render brings the picture up to date.
func (r *Renderer) Render(in Input) Frame {
	var l *layout
	for squeeze := 1; ; squeeze++ {
		l = r.newLayout(in, squeeze)
		l.overlay()
		if in.Room == 0 || l.px(l.y) <= in.Room || squeeze == maxSqueeze {
			break
		}
	}
	bounds := l.drawn[0].bounds
	changed := changes(r.marks, l.drawn)
	if r.image == nil || r.image.Rect != bounds {
		r.image, changed = image.NewRGBA(bounds), []image.Rectangle{bounds}
	}
	r.marks, r.spareMarks, r.wraps, r.panes = l.drawn, r.marks, l.usedWraps, l.usedPanes
	for i := range changed {
		changed[i] = changed[i].Intersect(bounds)
		r.paint(changed[i])
	}
	return Frame{Image: r.image, Changed: changed, Buttons: l.buttons, Next: l.next}
}

// Scroll moves the text under a point by some rows, positive towards its end.
func (r *Renderer) Scroll(at image.Point, rows int) {
	for i := range r.panes {
		if p := &r.panes[i]; at.In(p.bounds) {
			p.first += rows
		}
	}
}

func (r *Renderer) setter(s style) *typeset.Setter {
	if r.setters[s] == nil {
		r.setters[s] = r.fonts.Setter(s.kind, s.size*r.scale)
	}
	return r.setters[s]
}
