package clipboard

import (
	"context"
	"strings"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	openClipboard           = win32.User32.NewProc("OpenClipboard")
	closeClipboard          = win32.User32.NewProc("CloseClipboard")
	emptyClipboard          = win32.User32.NewProc("EmptyClipboard")
	setClipboardData        = win32.User32.NewProc("SetClipboardData")
	registerClipboardFormat = win32.User32.NewProc("RegisterClipboardFormatW")
	globalAlloc             = win32.Kernel32.NewProc("GlobalAlloc")
	globalFree              = win32.Kernel32.NewProc("GlobalFree")
	globalLock              = win32.Kernel32.NewProc("GlobalLock")
	globalUnlock            = win32.Kernel32.NewProc("GlobalUnlock")
	moveMemory              = win32.Kernel32.NewProc("RtlMoveMemory")
)

const (
	unicodeText = 13
	// privateFormat keeps the draft out of the clipboard's history and off the user's other devices.
	privateFormat = "ExcludeClipboardContentFromMonitorProcessing"
	openPause     = 10 * time.Millisecond
)

func copyText(ctx context.Context, text string) error {
	owner, err := win32.NewWindow("Earshot clipboard", 0, nil)
	if err != nil {
		return err
	}
	defer owner.Close() // the text stays
	text = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n", "\x00", "").Replace(text)
	owner.Do(func() { err = replace(ctx, owner.Handle, utf16.Encode([]rune(text+"\x00"))) })
	return err
}

func replace(ctx context.Context, owner uintptr, text []uint16) error {
	// One program at a time has the clipboard open.
	for {
		ok, _, err := openClipboard.Call(owner)
		if ok != 0 {
			break
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(openPause):
		}
	}
	defer func() { _, _, _ = closeClipboard.Call() }()
	if ok, _, err := emptyClipboard.Call(); ok == 0 {
		return err
	}
	private, _, _ := registerClipboardFormat.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(privateFormat))))
	if err := put(private, []uint16{0, 0}); err != nil {
		return err
	}
	return put(unicodeText, text)
}

func put(format uintptr, content []uint16) error {
	const movable = 2
	size := uintptr(2 * len(content))
	memory, _, err := globalAlloc.Call(movable, size)
	if memory == 0 {
		return err
	}
	address, _, _ := globalLock.Call(memory)
	_, _, _ = moveMemory.Call(address, uintptr(unsafe.Pointer(&content[0])), size)
	_, _, _ = globalUnlock.Call(memory)
	if taken, _, err := setClipboardData.Call(format, memory); taken == 0 {
		_, _, _ = globalFree.Call(memory)
		return err
	}
	return nil
}
