package hotkey

import (
	"cmp"
	"strings"
	"unicode"
)

// keysymNames has the keys that XKB calls something else.
var keysymNames = map[string]string{
	"backspace": "BackSpace", "tab": "Tab", "enter": "Return", "pause": "Pause", "scrolllock": "Scroll_Lock", "escape": "Escape",
	"home": "Home", "left": "Left", "up": "Up", "right": "Right", "down": "Down", "pageup": "Prior", "pagedown": "Next",
	"end": "End", "print": "Print", "insert": "Insert", "menu": "Menu", "delete": "Delete",
	// The stock layouts take these for media keys.
	"f13": "XF86Tools", "f14": "XF86Launch5", "f15": "XF86Launch6", "f16": "XF86Launch7", "f17": "XF86Launch8", "f18": "XF86Launch9",
}

func keysymName(key string) string {
	if functionNumber(key) != 0 && keysymNames[key] == "" {
		return strings.ToUpper(key)
	}
	return cmp.Or(keysymNames[key], key)
}

// named picks from another program's names for ctrl, alt, shift and super.
func (m modifiers) named(names ...string) (held []string) {
	for bit, name := range names {
		if m&(1<<bit) != 0 {
			held = append(held, name)
		}
	}
	return held
}

// spell writes c with another program's names for the modifiers, and XKB's for the key.
func (c Combo) spell(separator string, names ...string) string {
	return strings.Join(append(c.modifiers.named(names...), keysymName(c.key)), separator)
}

// readTrigger turns a desktop's description of a key into our spelling, or leaves it if it cannot.
// KDE writes "Meta+Alt+C, F9", and GNOME "Press <Alt><Super>c" in the user's language.
func readTrigger(description string) string {
	first, _, _ := strings.Cut(description, ", ")
	if start := strings.Index(first, "<"); start > 0 {
		first = first[start:]
	}
	if combo, err := Parse(strings.NewReplacer("Meta+", "super+", "Press ", "").Replace(first)); err == nil {
		return combo.String()
	}
	shown := []rune(strings.Join(strings.FieldsFunc(description, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	return string(shown[:min(len(shown), maxTextLength)])
}
