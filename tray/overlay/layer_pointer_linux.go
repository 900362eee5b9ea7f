package overlay

import (
	"image"
	"math"
	"time"

	"earshot/internal/platform/wayland"
)

// Requests, events and values of wl_seat, wl_pointer and cursor-shape.
const (
	seatVersion, seatCapabilities, seatGetPointer = 3, 0, 0
	capabilityPointer, pointerRelease             = 1, 1
	pointerEnter, pointerLeave, pointerMotion     = 0, 1, 2
	pointerButton, pointerAxis                    = 3, 4
	buttonLeft, axisVertical                      = 0x110, 0
	shapesGetPointer, shapeDestroy, shapeSet      = 1, 0, 1
	shapeArrow                                    = 1
)

// scrollStep is the least that a notch of a wheel reports. A touchpad's small moves add up to it.
const scrollStep = 10

// nowhere stands for a pointer that is over another program, which Wayland says nothing about.
var nowhere = image.Pt(math.MinInt16, math.MinInt16)

type cursor struct {
	over     *layerSurface
	at       image.Point
	down     bool
	scrolled float64
}

func (w *layerWindow) addSeat(global wayland.Global) {
	c := w.conn
	var seat, pointer, shape wayland.Object
	seat = c.Bind(global, seatVersion, func(e *wayland.Event) {
		switch has := e.Uint()&capabilityPointer != 0; {
		case e.Opcode != seatCapabilities:
		case has && pointer == 0:
			pointer = c.New(func(e *wayland.Event) { w.onPointer(e, shape) })
			c.Send(seat, seatGetPointer, pointer)
			if w.cursorShapes != 0 {
				shape = c.New(nil)
				c.Send(w.cursorShapes, shapesGetPointer, shape, pointer)
			}
		case !has && pointer != 0:
			if shape != 0 {
				c.Destroy(shape, shapeDestroy)
			}
			if global.Version >= seatVersion {
				c.Destroy(pointer, pointerRelease)
			}
			pointer, shape = 0, 0
			w.pointerGone()
		}
	})
}

func (w *layerWindow) onPointer(e *wayland.Event, shape wayland.Object) {
	serial := e.Uint() // or the time
	if e.Opcode == pointerEnter {
		if shape != 0 {
			w.conn.Send(shape, shapeSet, serial, shapeArrow)
		}
		w.enter(e)
	}
	if w.cursor.over == nil {
		return
	}
	switch e.Opcode {
	case pointerLeave:
		w.pointerGone()
	case pointerMotion:
		w.follow(e)
		w.emit(pointerMoved)
	case pointerButton:
		_, button, down := e.Uint(), e.Uint(), e.Uint() != 0
		switch {
		case button == buttonLeft && down:
			w.cursor.down = true
			w.emit(pressed)
		case button == buttonLeft:
			w.letGo()
		case down:
			w.emit(pressedOther)
		}
	case pointerAxis:
		if e.Uint() == axisVertical {
			w.scroll(e.Fixed())
		}
	}
}

func (w *layerWindow) enter(e *wayland.Event) {
	id, s := wayland.Object(e.Uint()), w.shown
	if s == nil || s.id != id {
		return
	}
	w.cursor = cursor{over: s}
	w.follow(e)
	if time.Since(s.placedAt) < reactionTime {
		w.emit(pointerFound)
	} else {
		w.emit(pointerMoved)
	}
}

func (w *layerWindow) follow(e *wayland.Event) {
	s := w.cursor.over
	zoom := float64(s.zoom)
	w.cursor.at = s.corner.Mul(s.zoom).Add(image.Pt(int(e.Fixed()*zoom), int(e.Fixed()*zoom)))
}

func (w *layerWindow) scroll(distance float64) {
	w.cursor.scrolled += distance
	if math.Abs(w.cursor.scrolled) >= scrollStep {
		w.emit(map[bool]eventKind{true: scrolledDown, false: scrolledUp}[w.cursor.scrolled > 0])
		w.cursor.scrolled = 0
	}
}

func (w *layerWindow) letGo() {
	w.cursor.down = false
	w.emit(released)
	w.dragged.destroy()
	w.dragged = nil
}

// pointerGone also ends a press, whose release will not arrive. It does so outside every button, so nothing is clicked.
func (w *layerWindow) pointerGone() {
	w.cursor.at = nowhere
	if w.cursor.down {
		w.letGo()
	}
	w.emit(pointerLeft)
	w.cursor = cursor{}
}

func (w *layerWindow) pointer() image.Point {
	w.conn.Lock()
	defer w.conn.Unlock()
	if w.cursor.over == nil {
		return nowhere
	}
	return w.cursor.at
}
