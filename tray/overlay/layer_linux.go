package overlay

import (
	"context"
	"fmt"
	"image"
	"log/slog"
	"time"

	"earshot/internal/platform/wayland"
)

// compositorWait bounds the opening exchange with a compositor that has stopped answering.
const compositorWait = 10 * time.Second

// layerWindow is the overlay on a compositor that has wlr-layer-shell. The connection's lock guards it.
//
// Wayland counts in logical pixels, and each output has its own scale. The desktop's real pixels are taken to be
// logical ones times the largest scale, and the compositor shrinks the picture for the other outputs.
type layerWindow struct {
	conn                                *wayland.Conn
	compositor, shm, shell, outputSizes wayland.Object
	cursorShapes                        wayland.Object // zero if the compositor has none

	outputs []*output
	zoom    int // the scale that the overlay was last told
	// shown is nil while hidden. gripped is an earlier one, left invisible where it was until the button is released.
	shown, dragged *layerSurface
	cursor         cursor

	pending []event
	queue   chan event
	closing chan struct{}
}

func openLayerWindow() (*layerWindow, error) {
	ctx, cancel := context.WithTimeout(context.Background(), compositorWait)
	defer cancel()
	conn, err := wayland.Dial(ctx)
	if err != nil {
		return nil, err
	}
	w := &layerWindow{conn: conn, zoom: 1, queue: make(chan event, 64), closing: make(chan struct{})}
	err = w.bindGlobals()
	if err == nil {
		err = conn.RoundTrip(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	go w.listen()
	return w, nil
}

func (w *layerWindow) bindGlobals() error {
	for _, needed := range []struct {
		name    string
		version uint32
		object  *wayland.Object
	}{
		{"zwlr_layer_shell_v1", 1, &w.shell}, {"wl_compositor", 4, &w.compositor},
		{"wl_shm", 1, &w.shm}, {"zxdg_output_manager_v1", 1, &w.outputSizes},
	} {
		global, found := w.conn.Find(needed.name)
		if !found || global.Version < needed.version {
			return fmt.Errorf("the compositor has no %s of version %d", needed.name, needed.version)
		}
		*needed.object = w.conn.Bind(global, needed.version, nil)
	}
	if global, found := w.conn.Find("wp_cursor_shape_manager_v1"); found {
		w.cursorShapes = w.conn.Bind(global, 1, nil)
	}
	w.conn.GlobalChanged = func(global wayland.Global, present bool) {
		switch {
		case global.Interface == "wl_output" && present:
			w.addOutput(global)
		case global.Interface == "wl_output":
			w.removeOutput(global)
		case global.Interface == "wl_seat" && present:
			w.addSeat(global)
		}
	}
	for _, global := range w.conn.Globals {
		w.conn.GlobalChanged(global, true)
	}
	return nil
}

// listen hands events over without the lock, which the overlay may be waiting for.
func (w *layerWindow) listen() {
	defer close(w.queue)
	for {
		if err := w.conn.Dispatch(); err != nil {
			slog.Debug("the overlay's connection to the compositor has ended", "error", err)
			return
		}
		for _, ev := range w.pending {
			select {
			case w.queue <- ev:
			case <-w.closing:
			}
		}
		w.pending = w.pending[:0]
	}
}

// emit is for handlers, which all run on the goroutine that listens.
func (w *layerWindow) emit(kind eventKind) { w.pending = append(w.pending, event{kind, w.cursor.at}) }

func (w *layerWindow) show(bounds image.Rectangle, picture *image.RGBA, changed []image.Rectangle) {
	w.conn.Lock()
	defer w.conn.Unlock()
	corner := bounds.Min.Div(w.zoom)
	place := image.Rectangle{corner, corner.Add(bounds.Size().Add(image.Pt(w.zoom-1, w.zoom-1)).Div(w.zoom))}
	on := w.outputFor(place)
	switch s := w.shown; {
	case s == nil, s.output == on && s.place == place:
	case w.cursor.down && w.cursor.over == s:
		// Compositors disagree on the origin of pointer positions once the surface being dragged has moved.
		w.dragged.destroy()
		w.shown, w.dragged = nil, s
		s.present(s.place, make([]byte, len(s.pixels)), s.whole())
	case s.output != on:
		s.destroy()
		w.shown = nil
	}
	if on == nil {
		return
	}
	if w.shown == nil {
		w.shown = w.newSurface(on, place)
	}
	size, pixels := place.Size().Mul(w.zoom), w.shown.pixels
	if pixels == nil || w.shown.place.Size() != place.Size() {
		pixels, changed = make([]byte, 4*size.X*size.Y), []image.Rectangle{picture.Rect}
	}
	var damage image.Rectangle
	for _, area := range changed {
		copyBGRA(pixels[4*(area.Min.Y*size.X+area.Min.X):], 4*size.X, picture, area)
		damage = damage.Union(area)
	}
	w.shown.present(place, pixels, damage)
}

func (w *layerWindow) hide() {
	w.conn.Lock()
	defer w.conn.Unlock()
	w.shown.destroy()
	w.dragged.destroy()
	w.shown, w.dragged, w.cursor = nil, nil, cursor{}
}

func (w *layerWindow) events() <-chan event { return w.queue }

func (w *layerWindow) close() {
	close(w.closing)
	w.conn.Close()
}
