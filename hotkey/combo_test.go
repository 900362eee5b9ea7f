package hotkey

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

var spellings = map[string]string{
	"Ctrl + Alt + Space":  "ctrl+alt+space",
	"control-alt-space":   "ctrl+alt+space",
	"<Ctrl><Alt>space":    "ctrl+alt+space",
	" alt ctrl space\n":   "ctrl+alt+space",
	"Ｃｔｒｌ＋Ａｌｔ＋空格":         "ctrl+alt+space",
	"Super+F9":            "super+f9",
	"F9":                  "f9",
	"Scroll Lock":         "scrolllock",
	"Win+Shift+Return":    "shift+super+enter",
	"<Primary>Page_Down":  "ctrl+pagedown",
	"ctrl+-":              "ctrl+minus",
	"ctrl - -":            "ctrl+minus",
	"Ctrl + +":            "ctrl+plus",
	"ctrl+`":              "ctrl+grave",
	"<Ctrl><Alt><Shift>1": "ctrl+alt+shift+1",
	"Right Alt":           "rightalt", "right-option": "rightalt", "RAlt": "rightalt", "Alt_R": "rightalt", "AltGr": "rightalt", "右Alt": "rightalt",
	"ControlRight": "rightctrl", "right ctrl key": "rightctrl", "Left Win": "leftsuper", "right cmd": "rightsuper", "LShift": "leftshift",
	"Caps Lock": "capslock", "Caps_Lock": "capslock", "F13": "f13",
	"Mouse 4": "mouse4", "mouse button 5": "mouse5", "XButton1": "mouse4", "button 9": "mouse5", "side button": "mouse4", "mouse12": "mouse12",
	"alt+right": "alt+right", "Alt Right": "alt+right", "alt-r": "alt+r",
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestRefusalsGiveTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":         "no key",
		"ctrl+alt": "no key",
		"alt":      "name its side", "ctrl+right alt": "only by itself", "shift+mouse4": "only by itself", "ctrl-capslock": "not a known key",
		"left click": "extra buttons", "mouse1": "extra buttons", "foot pedal": "f13",
		"ctrl+":                     "no key",
		"ctrl + ":                   "no key",
		"space":                     "typing",
		"shift+a":                   "typing",
		"meta+x":                    "alt to some",
		"ctrl+a+b":                  "two keys",
		"ctrl+spcae":                `"spcae" is not a known key`,
		"ctrl+f25":                  "not a known key",
		"ctrl+?":                    "shifted symbol",
		strings.Repeat("ctrl+", 99): "at most",
	} {
		if _, err := Parse(text); notices.CodeOf(err) != notices.HotkeyInvalid || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestKeysThatShouldNotBeChosen(t *testing.T) {
	check := func(text string) error {
		combo, err := Parse(text)
		must.Code(t, err, "")
		return Check(combo)
	}
	t.Setenv("XDG_SESSION_TYPE", "x11")
	for _, text := range []string{"Ctrl+C", "ctrl+v", "ctrl+shift+c", "alt+tab", "Alt+F4", "ctrl+backspace"} {
		must.Contain(t, fmt.Sprint(check(text)), "needed in other programs")
	}
	for _, text := range []string{"ctrl+alt+c", "ctrl+space", "f9", "right alt"} {
		must.Code(t, check(text), "")
	}
	if runtime.GOOS == "linux" {
		t.Setenv("XDG_SESSION_TYPE", "wayland")
		for _, text := range []string{"right alt", "caps lock", "mouse4"} {
			must.Contain(t, fmt.Sprint(check(text)), "Wayland does not let")
		}
		must.Code(t, check("f13"), "")
	}
}

func FuzzCanonicalSpellingParsesToItself(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if first, err := Parse(text); err == nil {
			if second, err := Parse(first.String()); err != nil || first != second {
				t.Errorf("%s came back as %s, %v", first, second, err)
			}
		}
	})
}
