package overlay

import (
	"image"
	"unsafe"

	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

var (
	setWindowPos    = win32.User32.NewProc("SetWindowPos")
	showWindow      = win32.User32.NewProc("ShowWindow")
	getMessagePos   = win32.User32.NewProc("GetMessagePos")
	setCapture      = win32.User32.NewProc("SetCapture")
	releaseCapture  = win32.User32.NewProc("ReleaseCapture")
	trackMouseEvent = win32.User32.NewProc("TrackMouseEvent")
)

const (
	exTopmost, exToolWindow, exLayered, exNoActivate = 0x8, 0x80, 0x80000, 0x8000000

	wmSettingChange, wmDisplayChange, wmDPIChanged = 0x001a, 0x007e, 0x02e0
	wmMouseActivate, wmMouseMove, wmMouseLeave     = 0x0021, 0x0200, 0x02a3
	wmLeftDown, wmLeftUp                           = 0x0201, 0x0202
	wmRightDown, wmMiddleDown, wmWheel             = 0x0204, 0x0207, 0x020a

	wheelNotch = 120
	maxEvents  = 256
)

// layeredWindow has per-pixel alpha, no taskbar button, and is not activated by a click.
type layeredWindow struct {
	native  *win32.Window
	queue   chan event
	surface *surface // nil while hidden
	wheel   int      // the part of a notch that a touchpad has scrolled
}

func openWindow() (window, error) {
	w := &layeredWindow{queue: make(chan event, maxEvents)}
	var err error
	w.native, err = win32.NewWindow("Earshot", exTopmost|exToolWindow|exLayered|exNoActivate, w.handle)
	if err != nil {
		return nil, notices.OverlayNoDisplay.Wrap(err)
	}
	return w, nil
}

func (w *layeredWindow) show(bounds image.Rectangle, picture *image.RGBA, changed []image.Rectangle) {
	w.native.Do(func() {
		hidden := w.surface == nil
		if hidden || w.surface.size != bounds.Size() {
			w.surface.free()
			w.surface, changed = newSurface(bounds.Size()), []image.Rectangle{picture.Rect}
			if w.surface == nil {
				return
			}
		}
		for _, area := range changed {
			w.surface.copy(picture, area)
		}
		w.surface.present(w.native.Handle, bounds.Min)
		if hidden {
			const topmost, keepSize, keepPlace, noActivate, visible = ^uintptr(0), 0x1, 0x2, 0x10, 0x40
			_, _, _ = setWindowPos.Call(w.native.Handle, topmost, 0, 0, 0, 0, keepSize|keepPlace|noActivate|visible)
		}
	})
}

func (w *layeredWindow) hide() {
	w.native.Do(func() {
		const hidden = 0
		_, _, _ = showWindow.Call(w.native.Handle, hidden)
		w.surface.free()
		w.surface = nil
	})
}

func (w *layeredWindow) events() <-chan event { return w.queue }
func (w *layeredWindow) close()               { w.native.Close() }

func (w *layeredWindow) handle(m win32.Message) (uintptr, bool) {
	switch m.ID {
	case wmMouseActivate:
		const noActivate = 3
		return noActivate, true
	case wmDisplayChange, wmSettingChange, wmDPIChanged:
		w.queueEvent(monitorsChanged)
	case wmMouseMove:
		w.askForLeave()
		if len(w.queue) < maxEvents/2 { // the rest is kept for clicks
			w.queueEvent(pointerMoved)
		}
	case wmMouseLeave:
		w.queueEvent(pointerLeft)
	case wmLeftDown:
		_, _, _ = setCapture.Call(w.native.Handle) // a drag may outrun the window
		w.queueEvent(pressed)
	case wmLeftUp:
		_, _, _ = releaseCapture.Call()
		w.queueEvent(released)
	case wmRightDown, wmMiddleDown:
		w.queueEvent(pressedOther)
	case wmWheel:
		for w.wheel += int(int16(m.W >> 16)); w.wheel >= wheelNotch; w.wheel -= wheelNotch {
			w.queueEvent(scrolledUp)
		}
		for ; w.wheel <= -wheelNotch; w.wheel += wheelNotch {
			w.queueEvent(scrolledDown)
		}
	default:
		return 0, false
	}
	return 0, true
}

// queueEvent never waits, because the reader may be waiting for this thread.
func (w *layeredWindow) queueEvent(kind eventKind) {
	at, _, _ := getMessagePos.Call()
	select {
	case w.queue <- event{kind: kind, at: image.Pt(int(int16(at)), int(int16(at>>16)))}:
	default:
	}
}

func (w *layeredWindow) askForLeave() {
	const leave = 2
	request := struct {
		size, flags uint32
		window      uintptr
		hoverTime   uint32
	}{flags: leave, window: w.native.Handle}
	request.size = uint32(unsafe.Sizeof(request))
	_, _, _ = trackMouseEvent.Call(uintptr(unsafe.Pointer(&request)))
}
