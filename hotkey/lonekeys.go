package hotkey

import (
	"strconv"
	"strings"

	"earshot/internal/lazy"
)

const (
	capsLock = "capslock"
	// Mouse buttons are numbered as games and Windows do: 4 is back, and 5 forward.
	firstButton, lastButton = 4, 20
)

// loneKeysyms has the keys that are a hotkey only by themselves, besides the mouse buttons.
var loneKeysyms = map[string]uint32{
	"leftshift": 0xffe1, "rightshift": 0xffe2, "leftctrl": 0xffe3, "rightctrl": 0xffe4, capsLock: 0xffe5,
	"leftalt": 0xffe9, "rightalt": 0xffea, "leftsuper": 0xffeb, "rightsuper": 0xffec,
}

var loneAliases = map[string]string{
	"altgr": "rightalt", "altgraph": "rightalt", "isolevel3shift": "rightalt", "caps": capsLock, "大写锁定": capsLock, "大写锁定键": capsLock,
	"mouseback": "mouse4", "backbutton": "mouse4", "mousebackbutton": "mouse4", "xbutton1": "mouse4", "mousex1": "mouse4",
	"sidebutton": "mouse4", "mousesidebutton": "mouse4", "mouseside": "mouse4", "鼠标侧键": "mouse4",
	"mouseforward": "mouse5", "forwardbutton": "mouse5", "mouseforwardbutton": "mouse5", "xbutton2": "mouse5", "mousex2": "mouse5",
}

var (
	sideFirst = lazy.Regexp(`^(left|right|l|r|左|右)[ _-]?([a-z]+)(?: key)?$`)
	// "alt right" and "alt-r" stay Alt with another key.
	sideLast = lazy.Regexp(`^([a-z]+?)(?:_(l|r)|(left|right))$`)
	// xev counts the wheel too, so its button 8 is mouse 4.
	buttonName = lazy.Regexp(`^(mouse|mousebutton|mb|鼠标|button)([1-9]\d?)$`)
)

// loneKey reads "Right Alt", "Alt_R", "AltGr", "Caps Lock", "Mouse 4" and the like from folded text, or returns "".
func loneKey(text string) string {
	squeezed := strings.NewReplacer(" ", "", "_", "", "-", "").Replace(text)
	if squeezed == capsLock {
		return capsLock
	}
	if name := loneAliases[squeezed]; name != "" {
		return name
	}
	if match := buttonName().FindStringSubmatch(squeezed); match != nil {
		n, _ := strconv.Atoi(match[2])
		if match[1] == "button" && n >= firstButton+wheelButtons {
			n -= wheelButtons
		}
		if n >= firstButton && n <= lastButton {
			return "mouse" + strconv.Itoa(n)
		}
	}
	if match := sideFirst().FindStringSubmatch(text); match != nil {
		return sidedModifier(match[1], match[2])
	}
	if match := sideLast().FindStringSubmatch(text); match != nil {
		return sidedModifier(match[2]+match[3], match[1])
	}
	return ""
}

// wheelButtons is how many numbers X gives to the wheel, between the middle button and the side buttons.
const wheelButtons = 4

func sidedModifier(side, name string) string {
	names := modifierNames[name].named(modifierOrder...)
	switch {
	case names == nil:
		return ""
	case side == "左" || side[0] == 'l':
		return "left" + names[0]
	}
	return "right" + names[0]
}

// buttonNumber is zero for a name that is not a mouse button's.
func buttonNumber(name string) int {
	digits, found := strings.CutPrefix(name, "mouse")
	if n, err := strconv.Atoi(digits); found && err == nil {
		return n
	}
	return 0
}

// IsModifier reports whether c is a lone modifier, such as right Alt.
func (c Combo) IsModifier() bool { return loneKeysyms[c.key] != 0 && c.key != capsLock }

// isLone reports whether c is a key or button that systems do not offer as a hotkey.
func (c Combo) isLone() bool { return loneKeysyms[c.key] != 0 || buttonNumber(c.key) != 0 }
