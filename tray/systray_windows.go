package tray

import (
	"context"
	"encoding/binary"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unsafe"

	"fyne.io/systray"
	"golang.org/x/sys/windows"

	"earshot/assets"
	"earshot/internal/platform/win32"
	"earshot/internal/protocol"
)

var (
	findWindow            = win32.User32.NewProc("FindWindowExW")
	registerWindowMessage = win32.User32.NewProc("RegisterWindowMessageW")
	freeConsole           = win32.Kernel32.NewProc("FreeConsole")
)

const (
	maxTooltip = 127 // UTF-16 units
	iconWait   = 30 * time.Second
)

func run(ctx context.Context, core protocol.Core, hostChanged func(present bool)) {
	if win32.HasOwnConsole() {
		_, _, _ = freeConsole.Call()
	}
	if !awaitTaskbar(ctx, func() { hostChanged(false) }) {
		return
	}
	refused := time.AfterFunc(iconWait, func() { hostChanged(false) }) // the library reports no failure
	defer refused.Stop()
	systray.Register(func() {
		refused.Stop()
		hostChanged(true)
		go showIcon(ctx, core, func() {})
	}, func() {
		if ctx.Err() == nil { // the user logs off, or another program has asked us to close
			go func() { _, _ = core.Do(ctx, protocol.Command{Op: protocol.OpQuit}) }()
		}
	})
	defer context.AfterFunc(ctx, systray.Quit)() // not before the library has its window, or the quit would be lost
	win32.Pump()
}

// awaitTaskbar is for a start at login: the library gives up for good if its first icon is refused.
func awaitTaskbar(ctx context.Context, missing func()) (present bool) {
	announcement, _, _ := registerWindowMessage.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("TaskbarCreated"))))
	created, announce := context.WithCancel(ctx)
	defer announce()
	listener, err := win32.NewWindow("Earshot taskbar watch", 0, func(m win32.Message) (uintptr, bool) {
		if uintptr(m.ID) == announcement {
			announce()
		}
		return 0, false
	})
	if err != nil {
		slog.Debug("cannot watch for the taskbar", "error", err)
	} else {
		defer listener.Close()
	}
	if nextWindow("Shell_TrayWnd", 0) == 0 {
		missing()
		<-created.Done()
	}
	return ctx.Err() == nil
}

// nextWindow finds the top-level window of that class after the given one, or zero.
func nextWindow(class string, after uintptr) uintptr {
	found, _, _ := findWindow.Call(0, after, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(class))), 0)
	return found
}

// setIcon wraps the picture in an ICO file.
func setIcon(icon assets.Icon) {
	picture := icon.PNG()
	const widthAt, heightAt, headerSize = 19, 23, 22 // the low bytes in a PNG; an ICO with one entry
	header, _ := binary.Append(nil, binary.LittleEndian, struct {
		_, Kind, Count      uint16
		Width, Height, _, _ uint8
		Planes, Bits        uint16
		Size, Offset        uint32
	}{Kind: 1, Count: 1, Width: picture[widthAt], Height: picture[heightAt], Planes: 1, Bits: 32, Size: uint32(len(picture)), Offset: headerSize})
	systray.SetIcon(slices.Concat(header, picture))
}

// tooltipText leaves room for the terminator, which the library does not. A tooltip drops a single &.
func tooltipText(text string) string {
	return string(utf16.Decode(truncateUTF16(strings.ReplaceAll(text, "&", "＆"), maxTooltip)))
}

// menuLabel doubles the sign that would mark a mnemonic.
func menuLabel(text string) string { return strings.ReplaceAll(text, "&", "&&") }

// truncateUTF16 returns at most limit UTF-16 units, and no half of a character.
func truncateUTF16(text string, limit int) (units []uint16) {
	for _, r := range text {
		if len(units)+utf16.RuneLen(r) > limit {
			break
		}
		units = utf16.AppendRune(units, r)
	}
	return units
}
