package hotkey

import (
	"runtime"
	"slices"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/platform/wayland"
)

// everydayKeys lists, by modifiers, the keys of editing, of windows and of the terminal.
var everydayKeys = map[modifiers]string{
	ctrl:         "a c d f l n o p q r s t v w x y z tab enter backspace delete insert left right up down home end",
	ctrl | shift: "c v z t tab left right home end",
	ctrl | alt:   "delete",
	alt:          "tab f4 left right",
	alt | shift:  "tab",
}

// commandKeys are those of a Mac.
var commandKeys = map[modifiers]string{
	super:         "a c f h m n o p q s t v w x z tab comma backspace left right up down",
	super | shift: "z tab left right",
}

// Check refuses a key that should not be chosen here. Parse does not, so that a stored key goes on working.
func Check(c Combo) error {
	needed := strings.Fields(everydayKeys[c.modifiers])
	if runtime.GOOS == "darwin" {
		needed = append(needed, strings.Fields(commandKeys[c.modifiers])...)
	}
	if slices.Contains(needed, c.key) {
		return notices.HotkeyInvalid.Errorf("%s is needed in other programs, and none of them would get it", c)
	}
	if runtime.GOOS == "linux" && wayland.Session() && c.isLone() {
		return loneOnWayland(c)
	}
	return nil
}

func loneOnWayland(c Combo) error {
	return notices.HotkeyInvalid.Errorf("Wayland does not let a program see %s by itself; use a function key, such as f9", c)
}
