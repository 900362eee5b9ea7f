package overlay

import (
	"image"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"earshot/internal/platform/wayland"
)

// Requests, events and values of the core protocol and of wlr-layer-shell.
const (
	compositorCreateSurface                           = 0
	surfaceDestroy, surfaceAttach, surfaceCommit      = 0, 1, 6
	surfaceSetBufferScale, surfaceDamageBuffer        = 8, 9
	shmCreatePool, poolCreateBuffer, poolDestroy      = 0, 0, 1
	bufferDestroy, formatARGB                         = 0, 0
	shellGetLayerSurface, layerOverlay                = 0, 3
	layerSetSize, layerSetAnchor, layerSetExclusive   = 0, 1, 2
	layerSetMargin, layerAckConfigure, layerDestroy   = 3, 6, 7
	layerConfigure, layerClosed                       = 0, 1
	anchorTop, anchorLeft, ignoreOtherSurfacesMargins = 1, 4, -1
)

// maxBuffers is how many pictures the compositor may hold before the next one waits.
const maxBuffers = 3

// layerSurface lies above every window of one output. It never asks for the keyboard, so it is never given it.
type layerSurface struct {
	conn      *wayland.Conn
	shm       wayland.Object
	id, layer wayland.Object // zero once destroyed
	output    *output
	zoom      int

	// place, in logical pixels on the desktop, and pixels are what it should show.
	place      image.Rectangle
	pixels     []byte
	damage     image.Rectangle
	configured bool
	buffers    map[wayland.Object]bool

	committed image.Rectangle
	// corner is where the compositor had it, as of the event being handled.
	corner   image.Point
	placedAt time.Time
}

func (w *layerWindow) newSurface(on *output, place image.Rectangle) *layerSurface {
	c := w.conn
	s := &layerSurface{conn: c, shm: w.shm, output: on, zoom: w.zoom, place: place, buffers: map[wayland.Object]bool{}}
	s.id = c.New(nil)
	c.Send(w.compositor, compositorCreateSurface, s.id)
	s.layer = c.New(func(e *wayland.Event) {
		switch e.Opcode {
		case layerConfigure:
			c.Send(s.layer, layerAckConfigure, e.Uint())
			s.configured = true
			s.flush()
		case layerClosed:
			w.surfaceClosed(s)
		}
	})
	c.Send(w.shell, shellGetLayerSurface, s.layer, s.id, on.id, layerOverlay, "earshot")
	c.Send(s.layer, layerSetAnchor, anchorTop|anchorLeft)
	c.Send(s.layer, layerSetExclusive, ignoreOtherSurfacesMargins)
	c.Send(s.id, surfaceSetBufferScale, s.zoom)
	s.move()
	c.Send(s.id, surfaceCommit)
	return s
}

// surfaceClosed has the overlay draw again, unless the compositor refused the surface outright and would do so for ever.
func (w *layerWindow) surfaceClosed(s *layerSurface) {
	s.destroy()
	if s == w.shown {
		w.shown = nil
	}
	if w.cursor.over == s {
		w.pointerGone()
	}
	if s.configured {
		w.emit(exposed)
	}
}

func (s *layerSurface) whole() image.Rectangle {
	return image.Rectangle{Max: s.place.Size().Mul(s.zoom)}
}

func (s *layerSurface) present(place image.Rectangle, pixels []byte, damage image.Rectangle) {
	s.place, s.pixels, s.damage = place, pixels, s.damage.Union(damage)
	s.flush()
}

func (s *layerSurface) flush() {
	if !s.configured || len(s.buffers) == maxBuffers {
		return
	}
	moved := s.place != s.committed
	if moved {
		s.move()
	}
	if !s.damage.Empty() {
		if err := s.attach(); err != nil {
			s.conn.Fail(err)
		}
	} else if !moved {
		return
	}
	s.conn.Send(s.id, surfaceCommit)
}

func (s *layerSurface) move() {
	place, margin := s.place, s.place.Min.Sub(s.output.area.Min)
	s.conn.Send(s.layer, layerSetSize, place.Dx(), place.Dy())
	s.conn.Send(s.layer, layerSetMargin, margin.Y, 0, 0, margin.X)
	s.conn.Then(func() { s.corner, s.placedAt = place.Min, time.Now() })
	s.committed = place
}

// attach gives each picture memory of its own, which the compositor frees when it is done with it.
func (s *layerSurface) attach() error {
	descriptor, err := unix.MemfdCreate("earshot-overlay", unix.MFD_CLOEXEC)
	if err != nil {
		return err
	}
	memory := os.NewFile(uintptr(descriptor), "overlay")
	defer memory.Close()
	if _, err := memory.Write(s.pixels); err != nil {
		return err
	}
	c, size := s.conn, s.whole().Max
	pool := c.New(nil)
	c.Send(s.shm, shmCreatePool, pool, memory, len(s.pixels))
	var buffer wayland.Object
	buffer = c.New(func(*wayland.Event) { // released
		c.Destroy(buffer, bufferDestroy)
		delete(s.buffers, buffer)
		s.flush()
	})
	s.buffers[buffer] = true
	c.Send(pool, poolCreateBuffer, buffer, 0, size.X, size.Y, 4*size.X, formatARGB)
	c.Destroy(pool, poolDestroy)
	c.Send(s.id, surfaceAttach, buffer, 0, 0)
	c.Send(s.id, surfaceDamageBuffer, s.damage.Min.X, s.damage.Min.Y, s.damage.Dx(), s.damage.Dy())
	s.damage = image.Rectangle{}
	return nil
}

// destroy is harmless on nil and a second time.
func (s *layerSurface) destroy() {
	if s == nil || s.id == 0 {
		return
	}
	s.conn.Destroy(s.layer, layerDestroy)
	s.conn.Destroy(s.id, surfaceDestroy)
	for buffer := range s.buffers {
		s.conn.Destroy(buffer, bufferDestroy)
	}
	s.id, s.layer, s.pixels = 0, 0, nil
}
