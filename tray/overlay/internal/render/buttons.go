package render

import (
	"image"
	"image/color"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

const (
	headingHeight = 24
	buttonGap     = 6
)

// control is a button that has no place yet.
type control struct {
	label   string
	colours buttonColours
	command protocol.Command
}

type buttonColours struct{ fill, ink color.RGBA }

func (p *palette) primary() buttonColours   { return buttonColours{p.action, white} }
func (p *palette) secondary() buttonColours { return buttonColours{p.raised, p.bright} }
func (p *palette) inactive() buttonColours  { return buttonColours{p.surface, p.muted} }

// quiet buttons show only their label until the pointer is on them.
func (p *palette) quiet(behind color.RGBA) buttonColours { return buttonColours{behind, p.dim} }

func (p *palette) toned(hue color.RGBA) buttonColours {
	return buttonColours{shape.Mix(p.ground, hue, 0.24), p.bright}
}

func (p *palette) cancelButton(hue color.RGBA) control {
	return control{i18n.T(assets.TextCancel), p.toned(hue), protocol.Command{Op: protocol.OpDraftCancel}}
}

// region makes an area clickable and returns its fill, lit or pressed as the pointer has it.
func (l *layout) region(r image.Rectangle, cmd protocol.Command, enabled bool, fill color.RGBA) color.RGBA {
	button := Button{Bounds: l.scaled(r), Command: cmd, Disabled: !enabled}
	l.buttons = append(l.buttons, button)
	switch id := button.ID(); {
	case !enabled || id != l.Hover:
		return fill
	case id == l.Pressed:
		return shape.Mix(fill, l.bright, 0.18)
	}
	return shape.Mix(fill, l.bright, 0.09)
}

func (l *layout) button(r image.Rectangle, s style, c control) {
	l.box(r, r.Dy()*3/10, l.region(r, c.command, c.colours != l.inactive(), c.colours.fill))
	l.text(r.Min.X+(r.Dx()-l.width(c.label, s))/2, r.Min.Y+(r.Dy()-s.leading)/2, c.label, s, c.colours.ink)
}

// crossButton is a cross in a square of the given size.
func (l *layout) crossButton(x, y, size int, behind color.RGBA, cmd protocol.Command) {
	area := rect(x, y, size, size)
	l.box(area, size/2, l.region(area, cmd, true, behind))
	l.symbol(x+(size-symbolSize)/2, y+(size-symbolSize)/2, &crossSymbol, l.faint)
}

func (l *layout) buttonWidth(c control, height int) int {
	return l.width(c.label, captionType) + height*3/4
}

// buttonsBefore draws small buttons leftwards from right, and returns where the room before them ends.
func (l *layout) buttonsBefore(right, top, height int, controls ...control) int {
	for _, c := range controls {
		width := l.buttonWidth(c, height)
		l.button(rect(right-width, top, width, height), captionType, c)
		right -= width + buttonGap
	}
	return right
}

// heading draws a card's title with its buttons, rightmost first. It returns where they start.
func (l *layout) heading(title string, hue color.RGBA, controls ...control) (right int) {
	l.text(textLeft, l.y+3, title, titleType, hue)
	right = l.buttonsBefore(textRight+3, l.y, headingHeight, controls...)
	l.y += headingHeight + 4
	return right - 3
}
