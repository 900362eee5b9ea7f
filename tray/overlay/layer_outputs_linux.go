package overlay

import (
	"image"
	"slices"

	"earshot/internal/platform/wayland"
)

// Requests and events of wl_output and xdg-output.
const (
	outputVersion, outputRelease                 = 3, 0
	outputDone, outputScale                      = 2, 3
	sizesGetOutput, sizesDestroy                 = 1, 0
	sizesLogicalPosition, sizesLogical, sizesEnd = 0, 1, 2
)

// noMonitor is the area used for layout while there is no output. Nothing is shown then.
var noMonitor = image.Rect(0, 0, 1280, 800)

type output struct {
	global    wayland.Global
	id, sizes wayland.Object
	area      image.Rectangle // in logical pixels; empty until it is known
	scale     int
}

func (w *layerWindow) addOutput(global wayland.Global) {
	o := &output{global: global, scale: 1}
	o.id = w.conn.Bind(global, outputVersion, func(e *wayland.Event) {
		switch e.Opcode {
		case outputScale:
			o.scale = e.Int()
		case outputDone:
			w.emit(monitorsChanged)
		}
	})
	var corner, size image.Point
	o.sizes = w.conn.New(func(e *wayland.Event) {
		switch e.Opcode {
		case sizesLogicalPosition:
			corner = image.Pt(e.Int(), e.Int())
		case sizesLogical:
			size = image.Pt(e.Int(), e.Int())
		case sizesEnd:
			w.moveOutput(o, image.Rectangle{corner, corner.Add(size)})
		}
	})
	w.conn.Send(w.outputSizes, sizesGetOutput, o.sizes, o.id)
	w.outputs = append(w.outputs, o)
}

// moveOutput also closes a surface on that output, whose margins were relative to the old position.
func (w *layerWindow) moveOutput(o *output, area image.Rectangle) {
	if o.area == area {
		return
	}
	o.area = area
	if w.shown != nil && w.shown.output == o {
		w.surfaceClosed(w.shown)
	}
	w.emit(monitorsChanged)
}

func (w *layerWindow) removeOutput(global wayland.Global) {
	w.outputs = slices.DeleteFunc(w.outputs, func(o *output) bool {
		if o.global != global {
			return false
		}
		w.moveOutput(o, image.Rectangle{})
		w.conn.Destroy(o.sizes, sizesDestroy)
		if global.Version >= outputVersion {
			w.conn.Destroy(o.id, outputRelease)
		}
		return true
	})
}

// outputFor is the one that has the most of place, or nil.
func (w *layerWindow) outputFor(place image.Rectangle) (best *output) {
	most := 0
	for _, o := range w.outputs {
		if shared := o.area.Intersect(place); shared.Dx()*shared.Dy() > most {
			best, most = o, shared.Dx()*shared.Dy()
		}
	}
	return best
}

func (w *layerWindow) scale() float64 {
	w.conn.Lock()
	defer w.conn.Unlock()
	w.zoom = 1
	for _, o := range w.outputs {
		w.zoom = min(max(w.zoom, o.scale), maxScale)
	}
	return float64(w.zoom)
}

// monitors come in the compositor's order, since Wayland has no main one.
func (w *layerWindow) monitors() (all []image.Rectangle) {
	w.conn.Lock()
	defer w.conn.Unlock()
	for _, o := range w.outputs {
		if !o.area.Empty() {
			all = append(all, image.Rectangle{o.area.Min.Mul(w.zoom), o.area.Max.Mul(w.zoom)})
		}
	}
	if all == nil {
		all = append(all, noMonitor)
	}
	return all
}
