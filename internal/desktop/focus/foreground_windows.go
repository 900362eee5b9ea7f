package focus

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	setWinEventHook = win32.User32.NewProc("SetWinEventHook")
	enumWindows     = win32.User32.NewProc("EnumWindows")
	unhookWinEvent  = win32.User32.NewProc("UnhookWinEvent")
)

// foreground follows the foreground window.
type foreground struct{}

// Watch calls moved whenever another window becomes active, until ctx ends.
func Watch(ctx context.Context, moved func()) Watcher {
	listener, err := win32.NewWindow("Earshot focus", 0, nil)
	if err != nil {
		slog.Warn("focus cannot follow the active window", "error", err)
		return foreground{}
	}
	var hook uintptr
	listener.Do(func() {
		const foregroundChanged, outOfContext = 3, 0
		callback := windows.NewCallback(func(_, _, _, _, _, _, _ uintptr) uintptr {
			moved()
			return 0
		})
		hook, _, err = setWinEventHook.Call(foregroundChanged, foregroundChanged, 0, callback, 0, 0, outOfContext)
		if hook == 0 {
			slog.Warn("focus cannot follow the active window", "error", err)
		}
	})
	context.AfterFunc(ctx, func() {
		listener.Do(func() { _, _, _ = unhookWinEvent.Call(hook) })
		listener.Close()
	})
	return foreground{}
}

func (foreground) Front() Front {
	active := windows.GetForegroundWindow()
	f := &Front{PID: ownerOf(active), Window: strconv.FormatUint(uint64(active), 10), Owners: map[int]bool{}}
	// Not windows.EnumWindows, which would leave f on a stack that the callback may move.
	if ok, _, _ := enumWindows.Call(recordOwner(), uintptr(unsafe.Pointer(f))); ok == 0 || f.PID == 0 {
		return Front{}
	}
	// Explorer is an ancestor of nearly every process, but its windows show none of them.
	delete(f.Owners, ownerOf(windows.GetShellWindow()))
	return *f
}

// Go never frees a callback, so this one is made once.
var recordOwner = sync.OnceValue(func() uintptr {
	return windows.NewCallback(func(window windows.HWND, f *Front) uintptr {
		var class [32]uint16
		_, _ = windows.GetClassName(window, &class[0], int32(len(class)))
		// A shell in a terminal's tab has a window of this class, which counts as visible but never shows.
		if windows.IsWindowVisible(window) && windows.UTF16ToString(class[:]) != "PseudoConsoleWindow" {
			f.Owners[ownerOf(window)] = true
		}
		const keepEnumerating = 1
		return keepEnumerating
	})
})

func ownerOf(window windows.HWND) int {
	var pid uint32
	_, _ = windows.GetWindowThreadProcessId(window, &pid)
	return int(pid)
}
