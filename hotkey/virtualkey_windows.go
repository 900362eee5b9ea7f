package hotkey

import (
	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

var vkKeyScan = win32.User32.NewProc("VkKeyScanW")

const (
	vkCancel = 0x03
	vkF1     = 0x70
)

var virtualKeys = map[string]uintptr{
	"backspace": 0x08, "tab": 0x09, "enter": 0x0d, "pause": 0x13, "escape": 0x1b, "space": 0x20, "pageup": 0x21, "pagedown": 0x22,
	"end": 0x23, "home": 0x24, "left": 0x25, "up": 0x26, "right": 0x27, "down": 0x28, "print": 0x2c, "insert": 0x2d, "delete": 0x2e,
	"menu": 0x5d, "scrolllock": 0x91,
}

// modifierFlags are RegisterHotKey's.
var modifierFlags = map[modifiers]uintptr{alt: 1, ctrl: 2, shift: 4, super: 8}

// chordOf finds the key in the current layout.
func chordOf(c Combo) (flags, key uintptr, err error) {
	held := c.modifiers
	switch {
	case held&ctrl != 0 && (c.key == "pause" || c.key == "scrolllock"):
		key = vkCancel // with Ctrl, both are Break
	case virtualKeys[c.key] != 0:
		key = virtualKeys[c.key]
	case functionNumber(c.key) != 0:
		key = vkF1 + uintptr(functionNumber(c.key)) - 1
	case len(c.key) == 1 && c.key[0] >= 'a':
		key = uintptr(c.key[0] - 'a' + 'A')
	case len(c.key) == 1:
		key = uintptr(c.key[0])
	default:
		// A sign's keysym is its character. The high byte says what must be held to type it.
		const withShift = 1
		found, _, _ := vkKeyScan.Call(uintptr(keysym(c.key)))
		key = found & 0xff
		switch byte(found >> 8) {
		case 0:
		case withShift:
			held |= shift
		default:
			return 0, 0, notices.HotkeyInvalid.Errorf("this keyboard layout has no %s key", c.key)
		}
	}
	for modifier, flag := range modifierFlags {
		if held&modifier != 0 {
			flags |= flag
		}
	}
	return flags, key, nil
}
