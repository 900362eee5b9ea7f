package overlay

import (
	"image"
	"log/slog"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	gdi32               = windows.NewLazySystemDLL("gdi32.dll")
	createCompatibleDC  = gdi32.NewProc("CreateCompatibleDC")
	createDIBSection    = gdi32.NewProc("CreateDIBSection")
	selectObject        = gdi32.NewProc("SelectObject")
	deleteDC            = gdi32.NewProc("DeleteDC")
	deleteObject        = gdi32.NewProc("DeleteObject")
	updateLayeredWindow = win32.User32.NewProc("UpdateLayeredWindow")
)

// surface is a bitmap of premultiplied BGRA pixels, top row first.
type surface struct {
	context, bitmap uintptr
	size            image.Point
	pixels          []byte
}

// newSurface returns nil if Windows has no memory for it.
func newSurface(size image.Point) *surface {
	header := struct {
		size          uint32
		width, height int32
		planes, bits  uint16
		_             [6]uint32
	}{width: int32(size.X), height: -int32(size.Y), planes: 1, bits: 32}
	header.size = uint32(unsafe.Sizeof(header))
	var pixels *byte
	bitmap, _, err := createDIBSection.Call(0, uintptr(unsafe.Pointer(&header)), 0, uintptr(unsafe.Pointer(&pixels)), 0, 0)
	if bitmap == 0 {
		slog.Warn("the overlay has no bitmap to draw on", "error", err)
		return nil
	}
	context, _, _ := createCompatibleDC.Call(0)
	_, _, _ = selectObject.Call(context, bitmap)
	return &surface{context, bitmap, size, unsafe.Slice(pixels, 4*size.X*size.Y)}
}

func (s *surface) copy(picture *image.RGBA, area image.Rectangle) {
	copyBGRA(s.pixels[4*(area.Min.Y*s.size.X+area.Min.X):], 4*s.size.X, picture, area)
}

// present moves, sizes and paints the window in one step.
func (s *surface) present(window uintptr, at image.Point) {
	const useAlpha = 2
	place, size, origin := point{int32(at.X), int32(at.Y)}, point{int32(s.size.X), int32(s.size.Y)}, point{}
	blend := struct{ operation, flags, opacity, perPixel byte }{opacity: 0xff, perPixel: 1}
	if ok, _, err := updateLayeredWindow.Call(window, 0, uintptr(unsafe.Pointer(&place)), uintptr(unsafe.Pointer(&size)),
		s.context, uintptr(unsafe.Pointer(&origin)), 0, uintptr(unsafe.Pointer(&blend)), useAlpha); ok == 0 {
		slog.Debug("the overlay was not painted", "error", err)
	}
}

func (s *surface) free() {
	if s != nil {
		_, _, _ = deleteDC.Call(s.context)
		_, _, _ = deleteObject.Call(s.bitmap)
	}
}
