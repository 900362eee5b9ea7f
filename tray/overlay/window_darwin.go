package overlay

import (
	"image"
	"unsafe"

	"earshot/internal/platform/macos"
	"earshot/tray/overlay/internal/quartz"
)

// Values from NSWindow.h and NSGraphics.h.
const (
	nonactivatingStyle = 1 << 7 // and, with no other bit, borderless
	bufferedBacking    = 2
	statusLevel        = 25 // above windows and the Dock, below menus and the lock screen
	noAnimation        = 2

	joinsAllSpaces      = 1 << 0
	stationary          = 1 << 4
	ignoresCycle        = 1 << 6
	fullScreenAuxiliary = 1 << 8
)

// macPanel is an NSPanel that never activates Earshot. All but queue belongs to the main thread.
type macPanel struct {
	queue chan event

	panel, view macos.Object
	bitmap      macos.Object // Nil while hidden
	frame       quartz.Rect  // zero while hidden
	picture     quartz.Rect
	wheel       quartz.Wheel
}

func openWindow() (window, error) {
	p := &macPanel{queue: make(chan event, 64)}
	if err := macos.Do(p.create); err != nil {
		return nil, err
	}
	return p, nil
}

// onMain cannot fail once the panel is open.
func (*macPanel) onMain(work func()) { _ = macos.Do(work) }

func (p *macPanel) create() {
	start := quartz.Rect{Width: 1, Height: 1}
	p.view = p.newView(start)
	p.panel = panelClass().Send("alloc").Send("initWithContentRect:styleMask:backing:defer:", start, nonactivatingStyle, bufferedBacking, true)
	p.panel.Send("setContentView:", p.view)
	p.panel.Send("setLevel:", statusLevel)
	p.panel.Send("setCollectionBehavior:", joinsAllSpaces|stationary|ignoresCycle|fullScreenAuxiliary)
	p.panel.Send("setHidesOnDeactivate:", false)
	p.panel.Send("setCanHide:", false)
	p.panel.Send("setReleasedWhenClosed:", false)
	p.panel.Send("setAnimationBehavior:", noAnimation)
	p.panel.Send("setOpaque:", false)
	p.panel.Send("setBackgroundColor:", macos.Class("NSColor").Send("clearColor"))
	p.panel.Send("setHasShadow:", true)
	macos.ScreensChanged.Observe(func() {
		p.frame = quartz.Rect{} // AppKit may have moved the panel
		p.queueEvent(event{kind: monitorsChanged})
	})
}

func screens() []macos.Object { return macos.Class("NSScreen").Send("screens").Items() }

// desktop returns a placeholder while there is no screen, as with a closed lid.
func desktop() quartz.Desktop {
	if all := screens(); len(all) > 0 {
		return quartz.Desktop(macos.Get[quartz.Rect](all[0], "frame"))
	}
	return quartz.Desktop{Width: 1280, Height: 800}
}

func mouseLocation() image.Point {
	return desktop().Pixel(macos.Get[quartz.Point](macos.Class("NSEvent"), "mouseLocation"))
}

func (*macPanel) scale() float64 { return quartz.Scale }

// monitors leaves out the menu bar and the Dock.
func (p *macPanel) monitors() (all []image.Rectangle) {
	p.onMain(func() {
		d := desktop()
		for _, screen := range screens() {
			all = append(all, d.Pixels(macos.Get[quartz.Rect](screen, "visibleFrame")))
		}
		if all == nil {
			all = append(all, d.Pixels(quartz.Rect(d)))
		}
	})
	return all
}

func (p *macPanel) pointer() (at image.Point) {
	p.onMain(func() { at = mouseLocation() })
	return at
}

func (p *macPanel) show(bounds image.Rectangle, picture *image.RGBA, changed []image.Rectangle) {
	p.onMain(func() {
		wasAt := p.frame
		p.frame, p.picture = desktop().Frame(bounds)
		if len(changed) > 0 || p.bitmap == macos.Nil {
			p.setBitmap(newBitmap(picture))
			p.view.Send("setNeedsDisplay:", true)
		}
		if p.frame != wasAt {
			p.panel.Send("setFrame:display:", p.frame, false)
			p.panel.Send("orderFrontRegardless")
			p.panel.Send("display") // draw first, because the shadow follows the picture's outline
			p.panel.Send("invalidateShadow")
		}
	})
}

// newBitmap copies the picture, because AppKit draws later and keeps what it has drawn. Both have premultiplied alpha last.
func newBitmap(picture *image.RGBA) macos.Object {
	const bitsPerSample, samples = 8, 4
	size := picture.Rect.Size()
	bitmap := macos.Class("NSBitmapImageRep").Send("alloc").Send(
		"initWithBitmapDataPlanes:pixelsWide:pixelsHigh:bitsPerSample:samplesPerPixel:hasAlpha:isPlanar:colorSpaceName:bytesPerRow:bitsPerPixel:",
		macos.Nil, size.X, size.Y, bitsPerSample, samples, true, false, macos.String("NSDeviceRGBColorSpace"), picture.Stride, bitsPerSample*samples)
	if pixels := macos.Get[*byte](bitmap, "bitmapData"); pixels != nil {
		copy(unsafe.Slice(pixels, picture.Stride*size.Y), picture.Pix)
	}
	return bitmap
}

func (p *macPanel) setBitmap(bitmap macos.Object) {
	p.bitmap.Send("release")
	p.bitmap = bitmap
}

func (p *macPanel) hide() {
	p.onMain(func() {
		p.panel.Send("orderOut:", macos.Nil)
		p.setBitmap(macos.Nil)
		p.frame = quartz.Rect{}
	})
}

func (p *macPanel) events() <-chan event { return p.queue }

func (p *macPanel) close() {
	p.onMain(func() {
		delete(panels, p.view)
		p.panel.Send("close")
		p.panel.Send("release")
		p.view.Send("release")
	})
}
