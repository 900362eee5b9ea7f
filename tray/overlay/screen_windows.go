package overlay

import (
	"image"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	getDpiForWindow     = win32.User32.NewProc("GetDpiForWindow")
	enumDisplayMonitors = win32.User32.NewProc("EnumDisplayMonitors")
	getMonitorInfo      = win32.User32.NewProc("GetMonitorInfoW")
	getCursorPos        = win32.User32.NewProc("GetCursorPos")
)

const unscaledDPI = 96

// withoutMonitor is the desktop that Windows keeps while none is connected.
var withoutMonitor = image.Rect(0, 0, 1024, 768)

type point struct{ x, y int32 }

// scale is that of the monitor on which the window last was. Arriving on another brings a monitorsChanged.
func (w *layeredWindow) scale() float64 {
	dpi, _, _ := getDpiForWindow.Call(w.native.Handle)
	return max(float64(uint32(dpi))/unscaledDPI, 1)
}

// monitors leaves out the taskbar.
func (*layeredWindow) monitors() []image.Rectangle {
	all := new([]image.Rectangle)
	_, _, _ = enumDisplayMonitors.Call(0, 0, addMonitor(), uintptr(unsafe.Pointer(all)))
	if len(*all) == 0 {
		return []image.Rectangle{withoutMonitor}
	}
	return *all
}

// A callback is never freed, so there is only one.
var addMonitor = sync.OnceValue(func() uintptr {
	return windows.NewCallback(func(monitor, _, _ uintptr, all *[]image.Rectangle) uintptr {
		const primary, goOn = 1, 1
		var info struct {
			size        uint32
			whole, work windows.Rect
			flags       uint32
		}
		info.size = uint32(unsafe.Sizeof(info))
		if ok, _, _ := getMonitorInfo.Call(monitor, uintptr(unsafe.Pointer(&info))); ok != 0 {
			at := len(*all)
			if info.flags&primary != 0 {
				at = 0
			}
			*all = slices.Insert(*all, at, image.Rect(int(info.work.Left), int(info.work.Top), int(info.work.Right), int(info.work.Bottom)))
		}
		return goOn
	})
})

func (*layeredWindow) pointer() image.Point {
	var at point
	_, _, _ = getCursorPos.Call(uintptr(unsafe.Pointer(&at)))
	return image.Pt(int(at.x), int(at.y))
}
