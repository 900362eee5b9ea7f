package typing

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/desktop/focus"
	"earshot/internal/notices"
	"earshot/internal/platform/win32"
	"earshot/test/testkit/must"
)

func call(function string, args ...uintptr) uintptr {
	result, _, _ := win32.User32.NewProc(function).Call(args...)
	return result
}

var editClass = windows.StringToUTF16Ptr("EDIT")

// newTextBox opens a window that lasts as long as the process.
func newTextBox() uintptr {
	const visibleWindowOfLines = 0x10cf0044
	made := make(chan uintptr)
	go func() {
		runtime.LockOSThread()
		made <- call("CreateWindowExW", 0, uintptr(unsafe.Pointer(editClass)), 0, visibleWindowOfLines, 50, 50, 400, 300, 0, 0, 0, 0)
		var pinned runtime.Pinner
		message := new([8]uintptr)
		pinned.Pin(message)
		defer pinned.Unpin()
		for address := uintptr(unsafe.Pointer(message)); call("GetMessageW", address, 0, 0, 0) != 0; {
			call("TranslateMessage", address)
			call("DispatchMessageW", address)
		}
	}()
	return <-made
}

func textOf(box uintptr) string {
	text := make([]uint16, 256)
	_, _, _ = win32.User32.NewProc("GetWindowTextW").Call(box, uintptr(unsafe.Pointer(&text[0])), uintptr(len(text)))
	return windows.UTF16ToString(text)
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting for", what)
		}
	}
}

func TestRaiseAWindowAndTypeIntoIt(t *testing.T) {
	desktop := focus.Watch(t.Context(), func() {})
	raise := func(box uintptr) {
		// The window manager under Wine takes its own time over new windows, and may undo a raise.
		steady := 0
		await(t, "the window to stay in front", func() bool {
			steady++
			for _, window := range desktop.Windows() {
				if window.ID == fmt.Sprint(box) && desktop.Front().Window != window.ID {
					steady = 0
					must.Code(t, desktop.Raise(window), "")
				}
			}
			return steady > 25
		})
	}
	first, second := newTextBox(), newTextBox()
	raise(first)

	const keyUp = 2
	call("keybd_event", windows.VK_CAPITAL, 0, 0, 0)
	call("keybd_event", windows.VK_CAPITAL, 0, keyUp, 0)
	call("keybd_event", windows.VK_CONTROL, 0, 0, 0)
	held, _ := unicodeInput{}.held()
	call("keybd_event", windows.VK_CONTROL, 0, keyUp, 0)
	must.Equal(t, held, true)
	err := Type(t.Context(), "Fix it,\r\nПривет 你好 😀")
	call("keybd_event", windows.VK_CAPITAL, 0, 0, 0)
	call("keybd_event", windows.VK_CAPITAL, 0, keyUp, 0)
	must.Code(t, err, "")
	const want = "Fix it, Привет 你好 😀"
	await(t, want, func() bool { return textOf(first) == want })

	done := make(chan error, 1)
	go func() { done <- Type(t.Context(), strings.Repeat("word ", 10000)) }()
	await(t, "more words", func() bool { return textOf(first) != want })
	raise(second)
	must.Code(t, <-done, notices.TypeCutShort)
}
