package overlay

import (
	"image"
	"sync"

	"github.com/ebitengine/purego/objc"

	"earshot/internal/platform/macos"
	"earshot/tray/overlay/internal/quartz"
)

// Values from NSTrackingArea.h.
const (
	tracksEnterAndExit = 0x01
	tracksMoves        = 0x02
	tracksAlways       = 0x80
	tracksWholeView    = 0x200
)

// panels finds a view's panel, on the main thread.
var panels = map[macos.Object]*macPanel{}

var panelClass = sync.OnceValue(func() macos.Object {
	return macos.Subclass("EarshotPanel", "NSPanel", macos.Method("canBecomeKeyWindow", func(objc.ID, objc.SEL) bool { return false }))
})

var viewClass = sync.OnceValue(func() macos.Object {
	on := func(selector string, handle func(p *macPanel, native macos.Object)) objc.MethodDef {
		return macos.Method(selector, func(self objc.ID, _ objc.SEL, native objc.ID) {
			if p := panels[macos.Object(self)]; p != nil {
				handle(p, macos.Object(native))
			}
		})
	}
	pass := func(selector string, kind eventKind) objc.MethodDef {
		return on(selector, func(p *macPanel, native macos.Object) { p.queueEvent(event{kind: kind, at: p.locate(native)}) })
	}
	return macos.Subclass("EarshotOverlayView", "NSView",
		macos.Method("acceptsFirstMouse:", func(objc.ID, objc.SEL, objc.ID) bool { return true }),
		macos.Method("drawRect:", func(self objc.ID, _ objc.SEL, _ quartz.Rect) {
			if p := panels[macos.Object(self)]; p != nil {
				p.bitmap.Send("drawInRect:", p.picture)
			}
		}),
		pass("mouseEntered:", pointerMoved), pass("mouseMoved:", pointerMoved), pass("mouseExited:", pointerLeft),
		pass("mouseDown:", pressed), pass("mouseUp:", released), pass("rightMouseDown:", pressedOther), pass("otherMouseDown:", pressedOther),
		// The event's own location is not used: it is relative to the panel, which a drag may have moved since.
		on("mouseDragged:", func(p *macPanel, _ macos.Object) { p.queueEvent(event{kind: pointerMoved, at: mouseLocation()}) }),
		on("scrollWheel:", (*macPanel).scroll),
	)
})

func (p *macPanel) newView(frame quartz.Rect) macos.Object {
	view := viewClass().Send("alloc").Send("initWithFrame:", frame)
	area := macos.Class("NSTrackingArea").Send("alloc").
		Send("initWithRect:options:owner:userInfo:", frame, tracksEnterAndExit|tracksMoves|tracksAlways|tracksWholeView, view, macos.Nil)
	view.Send("addTrackingArea:", area.Send("autorelease"))
	panels[view] = p
	return view
}

func (p *macPanel) locate(native macos.Object) image.Point {
	within, frame := macos.Get[quartz.Point](native, "locationInWindow"), macos.Get[quartz.Rect](p.panel, "frame")
	return desktop().Pixel(quartz.Point{X: frame.X + within.X, Y: frame.Y + within.Y})
}

func (p *macPanel) scroll(native macos.Object) {
	notches := p.wheel.Turn(macos.Get[float64](native, "scrollingDeltaY"), macos.Get[bool](native, "hasPreciseScrollingDeltas"))
	turned := event{kind: scrolledUp, at: p.locate(native)}
	if notches < 0 {
		turned.kind, notches = scrolledDown, -notches
	}
	for range notches {
		p.queueEvent(turned)
	}
}

// queueEvent never waits, because the overlay's goroutine may be waiting for this thread. Half of the queue is kept for clicks.
func (p *macPanel) queueEvent(ev event) {
	if plentiful := ev.kind == pointerMoved || ev.kind == scrolledUp || ev.kind == scrolledDown; plentiful && len(p.queue) >= cap(p.queue)/2 {
		return
	}
	select {
	case p.queue <- ev:
	default:
	}
}
