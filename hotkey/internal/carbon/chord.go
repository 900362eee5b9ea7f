// Package carbon holds global keys through Carbon's RegisterEventHotKey, which reports key-up and needs no permission.
// Only system_darwin.go calls macOS.
package carbon

import (
	"slices"

	"earshot/internal/notices"
)

// Modifiers are the bits of HIToolbox's Events.h.
type Modifiers uint32

// The modifiers of a hotkey.
const (
	Command Modifiers = 1 << 8
	Shift   Modifiers = 1 << 9
	Option  Modifiers = 1 << 11
	Control Modifiers = 1 << 12

	fn Modifiers = 1 << 17
)

// Combo is a hotkey as the user wrote it.
type Combo struct {
	// Text is the whole of it, and Key the canonical name of its key.
	Text, Key string
	// Symbol is what the key types, if it types anything.
	Symbol    rune
	Modifiers Modifiers
}

// chord is a place on the keyboard, with modifiers.
type chord struct {
	code      uint16
	modifiers Modifiers
}

// fixedKeys are in the same place in every layout. A PC keyboard's Print Screen, Scroll Lock and Pause arrive as F13 to F15.
var fixedKeys = map[string]uint16{
	"enter": 0x24, "tab": 0x30, "space": 0x31, "backspace": 0x33, "escape": 0x35,
	"print": 0x69, "scrolllock": 0x6b, "pause": 0x71, "menu": 0x6e, "insert": 0x72, "delete": 0x75,
	"home": 0x73, "end": 0x77, "pageup": 0x74, "pagedown": 0x79, "left": 0x7b, "right": 0x7c, "down": 0x7d, "up": 0x7e,
	"f1": 0x7a, "f2": 0x78, "f3": 0x63, "f4": 0x76, "f5": 0x60, "f6": 0x61, "f7": 0x62, "f8": 0x64, "f9": 0x65, "f10": 0x6d,
	"f11": 0x67, "f12": 0x6f, "f13": 0x69, "f14": 0x6b, "f15": 0x71, "f16": 0x6a, "f17": 0x40, "f18": 0x4f, "f19": 0x50, "f20": 0x5a,
}

// mainBlockEnd is the first code after the keys that type text. The keypad, which repeats some of them, comes later.
const mainBlockEnd = 0x40

// locate finds the key that bears the symbol. Command counts, because some layouts change while it is held.
func (c Combo) locate(typed func(chord) rune) (chord, error) {
	if code, fixed := fixedKeys[c.Key]; fixed {
		return chord{code, c.Modifiers}, nil
	}
	for _, level := range []Modifiers{c.Modifiers & Command, Shift} {
		for code := range uint16(mainBlockEnd) {
			if typed(chord{code, level}) == c.Symbol {
				return chord{code, c.Modifiers}, nil
			}
		}
	}
	return chord{}, notices.HotkeyInvalid.Errorf("this keyboard layout has no %s key", c.Key)
}

// among ignores fn, which the system lists with arrows and function keys whether or not it is pressed.
func (c chord) among(shortcuts []chord) bool {
	return slices.Contains(shortcuts, c) || c.code >= mainBlockEnd && slices.Contains(shortcuts, chord{c.code, c.modifiers | fn})
}
