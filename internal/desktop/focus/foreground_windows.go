package focus

import (
	"context"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	setWinEventHook     = win32.User32.NewProc("SetWinEventHook")
	enumWindows         = win32.User32.NewProc("EnumWindows")
	isIconic            = win32.User32.NewProc("IsIconic")
	showWindowAsync     = win32.User32.NewProc("ShowWindowAsync")
	setForegroundWindow = win32.User32.NewProc("SetForegroundWindow")
	unhookWinEvent      = win32.User32.NewProc("UnhookWinEvent")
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

func (f foreground) Front() Front {
	active := describe(windows.GetForegroundWindow())
	if active.PID == 0 {
		return Front{}
	}
	return Front{PID: active.PID, Window: active.ID, Owners: ownersOf(f.Windows())}
}

func (foreground) Windows() []Window {
	found := new([]Window)
	// Not windows.EnumWindows, which would leave found on a stack that the callback may move.
	_, _, _ = enumWindows.Call(recordWindow(), uintptr(unsafe.Pointer(found)))
	// Explorer is an ancestor of nearly every process, but its windows show none of them.
	explorer := describe(windows.GetShellWindow()).PID
	return slices.DeleteFunc(*found, func(w Window) bool { return w.PID == explorer })
}

func (foreground) Raise(window Window) error {
	handle := uintptr(window.handle)
	if minimised, _, _ := isIconic.Call(handle); minimised != 0 {
		_, _, _ = showWindowAsync.Call(handle, windows.SW_RESTORE)
	}
	// Only the program that gave the last input may change the foreground, so give one that does nothing.
	err := win32.SendInput(win32.Input{})
	_, _, _ = setForegroundWindow.Call(handle)
	return err
}

// Go never frees a callback, so this one is made once.
var recordWindow = sync.OnceValue(func() uintptr {
	return windows.NewCallback(func(window windows.HWND, found *[]Window) uintptr {
		var class [32]uint16
		_, _ = windows.GetClassName(window, &class[0], int32(len(class)))
		// A shell in a terminal's tab has a window of this class, which counts as visible but never shows.
		if windows.IsWindowVisible(window) && windows.UTF16ToString(class[:]) != "PseudoConsoleWindow" {
			*found = append(*found, describe(window))
		}
		const keepEnumerating = 1
		return keepEnumerating
	})
})

func describe(window windows.HWND) Window {
	var pid uint32
	_, _ = windows.GetWindowThreadProcessId(window, &pid)
	return Window{PID: int(pid), ID: strconv.FormatUint(uint64(window), 10), handle: uint64(window)}
}
