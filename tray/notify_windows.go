package tray

import (
	"cmp"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/bounded"
	"earshot/internal/notices"
	"earshot/tray/internal/front"
)

var shellNotifyIcon = windows.NewLazySystemDLL("shell32.dll").NewProc("Shell_NotifyIconW")

// A notification belongs to an icon. These are how the library names ours.
const (
	iconWindowClass = "SystrayClass"
	iconID          = 100
)

// notifyIconData is NOTIFYICONDATAW.
type notifyIconData struct {
	size               uint32
	window             uintptr
	id, flags, message uint32
	icon               uintptr
	tip                [128]uint16
	state, stateMask   uint32
	info               [256]uint16
	version            uint32
	infoTitle          [64]uint16
	infoFlags          uint32
	guid               windows.GUID
	balloonIcon        uintptr
}

// Notify shows a notification from the tray icon, in place of our previous one.
func Notify(title, body string) error {
	const modify, hasInfo, noSound = 1, 0x10, 0x10 // Earshot plays its own chime
	data := &notifyIconData{window: iconWindow(), id: iconID, flags: hasInfo, infoFlags: noSound}
	data.size = uint32(unsafe.Sizeof(*data))
	copy(data.infoTitle[:], truncateUTF16(front.Line(cmp.Or(title, "Earshot"), len(data.infoTitle)-1), len(data.infoTitle)-1))
	copy(data.info[:], truncateUTF16(bounded.Opening(front.Plain(body), len(data.info)-1), len(data.info)-1))
	if ok, _, err := shellNotifyIcon.Call(modify, uintptr(unsafe.Pointer(data))); ok == 0 {
		return notices.NotifyFailed.Wrap(err)
	}
	return nil
}

// iconWindow finds our icon's window, and skips those of other programs that use the same library.
func iconWindow() uintptr {
	for window := nextWindow(iconWindowClass, 0); window != 0; window = nextWindow(iconWindowClass, window) {
		var pid uint32
		if _, err := windows.GetWindowThreadProcessId(windows.HWND(window), &pid); err == nil && pid == windows.GetCurrentProcessId() {
			return window
		}
	}
	return 0
}
