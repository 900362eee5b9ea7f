package focus

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"unsafe"

	sys "golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	setWinEventHook = win32.User32.NewProc("SetWinEventHook")
	enumWindows     = win32.User32.NewProc("EnumWindows")
	unhookWinEvent  = win32.User32.NewProc("UnhookWinEvent")
)

// windows follows the foreground window.
type windows struct{}

// watchWindows calls moved whenever another window becomes active.
func watchWindows(ctx context.Context, moved func()) *windows {
	listener, err := win32.NewWindow("Earshot focus", 0, nil)
	if err != nil {
		slog.Warn("focus cannot follow the active window", "error", err)
		return &windows{}
	}
	var hook uintptr
	listener.Do(func() {
		const foregroundChanged, outOfContext = 3, 0
		callback := sys.NewCallback(func(_, _, _, _, _, _, _ uintptr) uintptr {
			moved()
			return 0
		})
		if hook, _, err = setWinEventHook.Call(foregroundChanged, foregroundChanged, 0, callback, 0, 0, outOfContext); hook == 0 {
			slog.Warn("focus cannot follow the active window", "error", err)
		}
	})
	context.AfterFunc(ctx, func() {
		listener.Do(func() { _, _, _ = unhookWinEvent.Call(hook) })
		listener.Close()
	})
	return &windows{}
}

func (*windows) front() front {
	active := sys.GetForegroundWindow()
	f := &front{pid: ownerOf(active), window: strconv.FormatUint(uint64(active), 10), owners: map[int]bool{}}
	// Not sys.EnumWindows, which would leave f on a stack that the callback may move.
	if ok, _, _ := enumWindows.Call(noteOwner(), uintptr(unsafe.Pointer(f))); ok == 0 || f.pid == 0 {
		return front{}
	}
	// The shell is an ancestor of nearly everything, and its windows show none of it.
	delete(f.owners, ownerOf(sys.GetShellWindow()))
	return *f
}

// A callback is never freed, so there is only one.
var noteOwner = sync.OnceValue(func() uintptr {
	return sys.NewCallback(func(window sys.HWND, f *front) uintptr {
		var class [32]uint16
		_, _ = sys.GetClassName(window, &class[0], int32(len(class)))
		// A shell in a terminal's tab has a window of this class, which counts as visible but never shows.
		if sys.IsWindowVisible(window) && sys.UTF16ToString(class[:]) != "PseudoConsoleWindow" {
			f.owners[ownerOf(window)] = true
		}
		const goOn = 1
		return goOn
	})
})

func ownerOf(window sys.HWND) int {
	var pid uint32
	_, _ = sys.GetWindowThreadProcessId(window, &pid)
	return int(pid)
}
