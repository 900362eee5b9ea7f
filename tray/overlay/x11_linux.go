package overlay

import (
	"errors"
	"image"
	"log/slog"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/platform/x11"
)

// maxRequest keeps a PutImage within the core protocol's 256 KB.
const maxRequest = 240 << 10

// x11Window is override-redirect: no window manager frames it, moves it or gives it the focus.
type x11Window struct {
	conn     *xgb.Conn
	root, id xproto.Window
	gc       xproto.Gcontext
	depth    byte
	shaped   bool
	hasRandR bool
	stacking xproto.Atom
	queue    chan event
	closing  chan struct{}
	bounds   image.Rectangle // empty while hidden
}

func openX11Window() (window, error) {
	conn, screen, err := x11.Dial()
	if err != nil {
		return nil, notices.OverlayNoDisplay.Wrap(err)
	}
	w := &x11Window{conn: conn, queue: make(chan event, 64), closing: make(chan struct{})}
	if err := w.create(screen); err != nil {
		conn.Close()
		return nil, notices.OverlayNoDisplay.Wrap(err)
	}
	go w.listen()
	return w, nil
}

func (w *x11Window) create(screen *xproto.ScreenInfo) error {
	setup := xproto.Setup(w.conn)
	w.root, w.depth = screen.Root, screen.RootDepth
	visual := screen.RootVisual
	for _, depth := range screen.AllowedDepths {
		if depth.Depth == 32 && len(depth.Visuals) > 0 { // with alpha, for smooth corners under a compositor
			w.depth, visual = depth.Depth, depth.Visuals[0].VisualId
		}
	}
	if w.depth < 24 || setup.ImageByteOrder != xproto.ImageOrderLSBFirst {
		return errors.New("the display has no little-endian true-colour visual")
	}
	colormap, errColormap := xproto.NewColormapId(w.conn)
	id, errWindow := xproto.NewWindowId(w.conn)
	gc, errGC := xproto.NewGcontextId(w.conn)
	if err := errors.Join(errColormap, errWindow, errGC); err != nil {
		return err
	}
	w.id, w.gc = id, gc
	w.shaped, w.hasRandR = x11.UseExtension(w.conn, "SHAPE"), x11.UseExtension(w.conn, "RANDR")
	var windowType, notification xproto.Atom
	err := x11.InternAtoms(w.conn, map[string]*xproto.Atom{
		"_NET_CLIENT_LIST_STACKING": &w.stacking, "_NET_WM_WINDOW_TYPE": &windowType, "_NET_WM_WINDOW_TYPE_NOTIFICATION": &notification,
	})
	if err != nil {
		return err
	}

	const input = xproto.EventMaskExposure | xproto.EventMaskButtonPress | xproto.EventMaskButtonRelease |
		xproto.EventMaskPointerMotion | xproto.EventMaskEnterWindow | xproto.EventMaskLeaveWindow
	xproto.CreateColormap(w.conn, xproto.ColormapAllocNone, colormap, w.root, visual)
	xproto.CreateWindow(w.conn, w.depth, id, w.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, visual,
		xproto.CwBorderPixel|xproto.CwBitGravity|xproto.CwOverrideRedirect|xproto.CwEventMask|xproto.CwColormap,
		[]uint32{0, xproto.GravitySouthEast, 1, input, uint32(colormap)})
	w.setText(xproto.AtomWmName, "Earshot")
	w.setText(xproto.AtomWmClass, "earshot\x00earshot\x00")
	kind := make([]byte, 4)
	xgb.Put32(kind, uint32(notification))
	xproto.ChangeProperty(w.conn, xproto.PropModeReplace, id, windowType, xproto.AtomAtom, 32, 1, kind)
	return xproto.CreateGCChecked(w.conn, gc, xproto.Drawable(id), 0, nil).Check()
}

func (w *x11Window) setText(property xproto.Atom, text string) {
	xproto.ChangeProperty(w.conn, xproto.PropModeReplace, w.id, property, xproto.AtomString, 8, uint32(len(text)), []byte(text))
}

func (w *x11Window) show(bounds image.Rectangle, picture *image.RGBA, changed []image.Rectangle) {
	if bounds != w.bounds {
		xproto.ConfigureWindow(w.conn, w.id, xproto.ConfigWindowX|xproto.ConfigWindowY|xproto.ConfigWindowWidth|xproto.ConfigWindowHeight,
			[]uint32{uint32(bounds.Min.X), uint32(bounds.Min.Y), uint32(bounds.Dx()), uint32(bounds.Dy())})
	}
	// After the resize: Mutter cuts a shape to the size that the window has when the shape arrives.
	if bounds.Size() != w.bounds.Size() && w.shaped {
		shape.Rectangles(w.conn, shape.SoSet, shape.SkBounding, xproto.ClipOrderingUnsorted, w.id, 0, 0, outline(picture))
	}
	if w.bounds.Empty() {
		w.watchRoot(xproto.EventMaskStructureNotify | xproto.EventMaskSubstructureNotify | xproto.EventMaskPropertyChange)
		w.raise()
		xproto.MapWindow(w.conn, w.id)
	}
	w.bounds = bounds
	for _, area := range changed {
		w.put(picture, area)
	}
}

// outline is the picture's visible pixels as rectangles, which rounds the corners without a compositor.
func outline(picture *image.RGBA) (rows []xproto.Rectangle) {
	size := picture.Rect.Size()
	for y := range size.Y {
		x := 0
		for x < size.X/2 && picture.RGBAAt(x, y).A < 0x40 {
			x++
		}
		if last := len(rows) - 1; last >= 0 && int(rows[last].X) == x {
			rows[last].Height++
		} else {
			rows = append(rows, xproto.Rectangle{X: int16(x), Y: int16(y), Width: uint16(size.X - 2*x), Height: 1})
		}
	}
	return rows
}

func (w *x11Window) put(picture *image.RGBA, area image.Rectangle) {
	if area.Empty() {
		return
	}
	stride := 4 * area.Dx()
	band := min(maxRequest/stride, area.Dy())
	pixels := make([]byte, stride*band)
	for top := area.Min.Y; top < area.Max.Y; top += band {
		bottom := min(top+band, area.Max.Y)
		rows := pixels[:stride*(bottom-top)]
		copyBGRA(rows, stride, picture, image.Rect(area.Min.X, top, area.Max.X, bottom))
		xproto.PutImage(w.conn, xproto.ImageFormatZPixmap, xproto.Drawable(w.id), w.gc,
			uint16(area.Dx()), uint16(bottom-top), int16(area.Min.X), int16(top), 0, w.depth, rows)
	}
}

func (w *x11Window) hide() {
	w.watchRoot(xproto.EventMaskNoEvent)
	xproto.UnmapWindow(w.conn, w.id)
	w.bounds = image.Rectangle{}
}

func (w *x11Window) watchRoot(mask uint32) {
	xproto.ChangeWindowAttributes(w.conn, w.root, xproto.CwEventMask, []uint32{mask})
}

func (w *x11Window) raise() {
	xproto.ConfigureWindow(w.conn, w.id, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
}

func (w *x11Window) events() <-chan event { return w.queue }

func (w *x11Window) close() {
	close(w.closing)
	w.conn.Close()
}

func (w *x11Window) listen() {
	defer close(w.queue)
	for {
		raw, err := w.conn.WaitForEvent()
		switch {
		case err != nil:
			slog.Debug("the X server refused a request of the overlay", "error", err)
			continue
		case raw == nil:
			return
		case w.mayCover(raw):
			w.raise()
		}
		if ev, ok := w.translate(raw); ok {
			select {
			case w.queue <- ev:
			case <-w.closing:
			}
		}
	}
}

// mayCover ignores other override-redirect windows: menus and screen lockers belong above us.
func (w *x11Window) mayCover(raw xgb.Event) bool {
	switch e := raw.(type) {
	case xproto.MapNotifyEvent:
		return !e.OverrideRedirect
	case xproto.ConfigureNotifyEvent:
		return !e.OverrideRedirect && e.AboveSibling == w.id
	case xproto.PropertyNotifyEvent:
		return e.Atom == w.stacking
	}
	return false
}

func (w *x11Window) translate(raw xgb.Event) (event, bool) {
	at := func(kind eventKind, x, y int16) event { return event{kind, image.Pt(int(x), int(y))} }
	switch e := raw.(type) {
	case xproto.ExposeEvent:
		return event{kind: exposed}, e.Count == 0
	case xproto.ConfigureNotifyEvent:
		return event{kind: monitorsChanged}, e.Window == w.root
	case xproto.MotionNotifyEvent:
		return at(pointerMoved, e.RootX, e.RootY), true
	case xproto.EnterNotifyEvent:
		return at(pointerMoved, e.RootX, e.RootY), true
	case xproto.LeaveNotifyEvent:
		return at(pointerLeft, e.RootX, e.RootY), true
	case xproto.ButtonReleaseEvent:
		return at(released, e.RootX, e.RootY), e.Detail == xproto.ButtonIndex1
	case xproto.ButtonPressEvent:
		kinds := [...]eventKind{1: pressed, 2: pressedOther, 3: pressedOther, 4: scrolledUp, 5: scrolledDown}
		if int(e.Detail) < len(kinds) {
			return at(kinds[e.Detail], e.RootX, e.RootY), true
		}
	}
	return event{}, false
}
