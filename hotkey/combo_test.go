package hotkey

import (
	"strings"
	"testing"

	"earshot/internal/notices"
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
		"":                          "no key",
		"ctrl+alt":                  "no key",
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
