package hotkey

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"earshot/internal/notices"
)

const maxTextLength = 100

type modifiers uint8

const (
	ctrl modifiers = 1 << iota
	alt
	shift
	super
)

var modifierOrder = []string{"ctrl", "alt", "shift", "super"}

var modifierNames = map[string]modifiers{
	"ctrl": ctrl, "control": ctrl, "ctl": ctrl, "primary": ctrl, "strg": ctrl,
	"alt": alt, "option": alt, "opt": alt, "mod1": alt,
	"shift": shift,
	"super": super, "win": super, "windows": super, "logo": super, "cmd": super, "command": super, "mod4": super,
}

// Combo is modifiers and one key, or a lone modifier, Caps Lock or a mouse button. Combos can be compared with ==.
type Combo struct {
	modifiers modifiers
	key       string
}

// String is the canonical spelling, such as "ctrl+alt+space".
func (c Combo) String() string {
	var parts []string
	for bit, name := range modifierOrder {
		if c.modifiers&(1<<bit) != 0 {
			parts = append(parts, name)
		}
	}
	return strings.Join(append(parts, c.key), "+")
}

// Parse reads a hotkey as people and other programs write it: "Ctrl + Alt + Space", "control-alt-space", "<Super>F9", "Right Alt".
func Parse(text string) (Combo, error) {
	if len(text) > maxTextLength {
		return Combo{}, notices.HotkeyInvalid.Errorf("at most %d characters", maxTextLength)
	}
	text = fold(text)
	if name := loneKey(text); name != "" {
		return Combo{key: name}, nil
	}
	if err := explainLoneKey(text); err != nil {
		return Combo{}, err
	}
	var c Combo
	for _, word := range words(text) {
		name, isKey := keyName(word)
		switch modifier, isModifier := modifierNames[word]; {
		case isModifier:
			c.modifiers |= modifier
		case word == "meta" || word == "mod":
			return Combo{}, notices.HotkeyInvalid.Errorf("%q means alt to some programs and super to others; write one of those", word)
		case !isKey:
			return Combo{}, notices.HotkeyInvalid.Errorf("%q is not a known key; write a shifted symbol as shift and its key", word)
		case c.key != "":
			return Combo{}, notices.HotkeyInvalid.Errorf("it has two keys, %s and %s", c.key, name)
		default:
			c.key = name
		}
	}
	if c.key == "" {
		return Combo{}, notices.HotkeyInvalid.Errorf("it has no key besides modifiers; for a modifier by itself, name its side, as in right alt")
	}
	if c.modifiers&^shift == 0 && !worksWithoutModifier(c.key) {
		return Combo{}, notices.HotkeyInvalid.Errorf("%s is needed for typing; add ctrl, alt or super", c)
	}
	return c, nil
}

// explainLoneKey refuses the near misses of a lone key.
func explainLoneKey(text string) error {
	for part := range strings.SplitSeq(text, "+") {
		if name := loneKey(strings.TrimSpace(part)); name != "" {
			return notices.HotkeyInvalid.Errorf("%s works only by itself", name)
		}
	}
	switch {
	case strings.Contains(text, "pedal"):
		return notices.HotkeyInvalid.Errorf("a pedal sends a key or a button, such as f13 or mouse4; record it in `earshot settings`")
	case strings.Contains(text, "mouse"), strings.Contains(text, "button"), strings.Contains(text, "click"):
		return notices.HotkeyInvalid.Errorf("of a mouse, only the extra buttons can be used: mouse4 (back), mouse5 (forward) and up")
	}
	return nil
}

func fold(text string) string {
	text = strings.ToLower(width.Fold.String(text))
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }), " ")
}

func words(text string) []string {
	// A sign at the end is the key itself only after a separator: "ctrl+-" has a key, "ctrl-" has none.
	for sign, name := range map[string]string{"+": " plus", "-": " minus"} {
		if rest, found := strings.CutSuffix(text, sign); found && strings.TrimRight(rest, "+-> ") != strings.TrimRight(rest, " ") {
			text = rest + name
		}
	}
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("+-<>_ ", r) }), " ")
	return strings.Fields(strings.NewReplacer("page up", "pageup", "page down", "pagedown", "scroll lock", "scrolllock",
		"print screen", "print", "space bar", "space").Replace(text))
}

// keysyms gives each named key its X11 keysym, the numbering that Linux desktops share.
var keysyms = map[string]uint32{
	"space": ' ', "minus": '-', "plus": '+', "equal": '=', "comma": ',', "period": '.', "slash": '/', "backslash": '\\',
	"semicolon": ';', "apostrophe": '\'', "grave": '`', "bracketleft": '[', "bracketright": ']',
	"backspace": 0xff08, "tab": 0xff09, "enter": 0xff0d, "pause": 0xff13, "scrolllock": 0xff14, "escape": 0xff1b,
	"home": 0xff50, "left": 0xff51, "up": 0xff52, "right": 0xff53, "down": 0xff54, "pageup": 0xff55, "pagedown": 0xff56,
	"end": 0xff57, "print": 0xff61, "insert": 0xff63, "menu": 0xff67, "delete": 0xffff,
}

var keyAliases = map[string]string{
	"spacebar": "space", "空格": "space", "return": "enter", "回车": "enter", "esc": "escape", "del": "delete", "ins": "insert",
	"pgup": "pageup", "prior": "pageup", "pgdn": "pagedown", "pgdown": "pagedown", "next": "pagedown",
	"printscreen": "print", "prtsc": "print", "break": "pause", "backtick": "grave", "equals": "equal",
	"=": "equal", ",": "comma", ".": "period", "/": "slash", "\\": "backslash", ";": "semicolon", "'": "apostrophe",
	"`": "grave", "[": "bracketleft", "]": "bracketright",
}

const (
	keysymF1     = 0xffbe
	functionKeys = 24
)

func keyName(word string) (string, bool) {
	if name, isAlias := keyAliases[word]; isAlias {
		word = name
	}
	return word, keysym(word) != 0 && loneKeysyms[word] == 0
}

// keysym is zero for a name that is not a key's.
func keysym(name string) uint32 {
	if len(name) == 1 && strings.Contains("abcdefghijklmnopqrstuvwxyz0123456789", name) {
		return uint32(name[0])
	}
	if n := functionNumber(name); n != 0 {
		return keysymF1 + n - 1
	}
	return cmp.Or(keysyms[name], loneKeysyms[name])
}

func functionNumber(name string) uint32 {
	digits, found := strings.CutPrefix(name, "f")
	if n, err := strconv.ParseUint(digits, 10, 8); found && err == nil && digits[0] != '0' && n <= functionKeys {
		return uint32(n)
	}
	return 0
}

// worksWithoutModifier reports whether a key may be a hotkey without a modifier, because typing and editing do not need it.
func worksWithoutModifier(name string) bool {
	return functionNumber(name) != 0 || name == "pause" || name == "scrolllock" || name == "print" || name == "menu"
}
