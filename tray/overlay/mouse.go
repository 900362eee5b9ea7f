package overlay

import (
	"image"
	"time"

	"earshot/internal/protocol"
	"earshot/tray/overlay/internal/render"
)

const (
	slop         = 4 // pixels that a resting hand may wander
	wheelRows    = 2
	reactionTime = 400 * time.Millisecond
)

type mouse struct {
	at      image.Point
	present bool

	down       bool
	pressedAt  image.Point
	button     render.Button // as it was drawn at the press
	dragOffset *image.Point  // from the pointer to the anchor, if the press can become a drag
	dragging   bool

	guardedAt    image.Point
	guardedUntil time.Time
}

// guardClicks is called when a button appears under a resting pointer. A click just then was meant for something else.
func (m *mouse) guardClicks(now time.Time) {
	m.guardedAt, m.guardedUntil = m.at, now.Add(reactionTime)
}

func (m *mouse) near(p image.Point) bool {
	return m.at.In(image.Rectangle{Min: p, Max: p}.Inset(-slop))
}

func (o *overlay) hovered() render.Button {
	for _, button := range o.buttons {
		if o.mouse.present && o.mouse.at.In(button.Bounds) {
			return button
		}
	}
	return render.Button{}
}

func (o *overlay) handle(ev event, now time.Time) {
	if !o.shown() {
		return
	}
	switch ev.kind {
	case exposed:
		o.stale = true
		return
	case monitorsChanged:
		if o.window.scale() != o.scale {
			o.hide() // the next update starts afresh
		} else {
			o.monitors = o.window.monitors()
		}
		return
	}
	m := &o.mouse
	m.at, m.present = ev.at, ev.kind != pointerLeft
	switch ev.kind {
	case pointerMoved:
		if m.dragOffset != nil && (m.dragging || !m.near(m.pressedAt)) {
			m.dragging, o.anchor = true, new(m.at.Add(*m.dragOffset))
		}
	case pointerFound:
		m.guardClicks(now)
	case pressed:
		o.press(now)
	case pressedOther:
		o.cancelCountdown()
	case released:
		o.release()
	case scrolledUp:
		o.renderer.Scroll(m.at.Sub(o.bounds.Min), -wheelRows)
	case scrolledDown:
		o.renderer.Scroll(m.at.Sub(o.bounds.Min), wheelRows)
	}
}

// corner is the anchor that would keep the overlay where it is.
func (o *overlay) corner() image.Point { return o.bounds.Max.Sub(image.Pt(o.fullWidth(), 0)) }

func (o *overlay) cancelCountdown() {
	if o.counting {
		o.send(protocol.Command{Op: protocol.OpDraftCancel})
	}
}

func (o *overlay) press(now time.Time) {
	m, button := &o.mouse, o.hovered()
	m.down, m.pressedAt = true, m.at
	// A countdown is short, so it stops at the press and not the release.
	o.cancelCountdown()
	switch {
	case button.Command.Op == "":
		m.dragOffset = new(o.corner().Sub(m.at))
	case button.Disabled, o.counting && button.Command.Op == protocol.OpDraftCancel: // the press has cancelled already
	case now.Before(m.guardedUntil) && m.near(m.guardedAt):
	default:
		m.button = button
	}
}

func (o *overlay) release() {
	m := &o.mouse
	if under := o.hovered(); m.button.Command.Op != "" && under.ID() == m.button.ID() && !under.Disabled {
		o.click(m.button.Command)
	}
	if m.dragging {
		o.anchor = new(o.corner())
		o.send(protocol.Command{Op: protocol.OpConfigSet, ID: positionKey, Text: formatPosition(*o.anchor)})
	}
	m.down, m.button, m.dragOffset, m.dragging = false, render.Button{}, nil, false
}

func (o *overlay) click(cmd protocol.Command) {
	if o.passing.click(cmd.Op) {
		o.send(cmd)
	}
}
