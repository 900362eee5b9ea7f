package chromium

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"earshot/test/testkit/desktop"
)

// find is a script that gives the first visible element that fits a selector and holds a text.
const find = `((selector, text) => [...document.querySelectorAll(selector)].find(e => e.checkVisibility() && e.textContent.includes(text)))`

// script fills a format's verbs with JavaScript literals.
func script(format string, values ...any) string {
	literals := make([]any, len(values))
	for i, value := range values {
		literals[i], _ = json.Marshal(value)
	}
	return fmt.Sprintf(format, literals...)
}

func (tab *Tab) evaluate(expression string, value any) error {
	answer := struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}{}
	answer.Result.Value = value
	err := tab.try("Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		return errors.New(string(answer.ExceptionDetails))
	}
	return err
}

// Eval runs an expression, in which each %s stands for one of args, and stores its value.
func (tab *Tab) Eval(value any, format string, args ...any) {
	tab.t.Helper()
	if err := tab.evaluate(script(format, args...), value); err != nil {
		tab.t.Fatal(err)
	}
}

// Await waits for such an expression to be true. The page may reload meanwhile.
func (tab *Tab) Await(format string, args ...any) {
	tab.t.Helper()
	expression := script(format, args...)
	desktop.Await(tab.t, strings.ReplaceAll(expression, find, "visible"), func() (met bool) {
		return tab.evaluate("(async () => Boolean("+expression+"))()", &met) == nil && met
	})
}

// See waits for a visible element that fits the selector and holds the text.
func (tab *Tab) See(selector, text string) {
	tab.t.Helper()
	tab.Await(find+"(%s, %s)", selector, text)
}

// SeeNo waits until no visible element fits the selector.
func (tab *Tab) SeeNo(selector string) {
	tab.t.Helper()
	tab.Await("!"+find+`(%s, "")`, selector)
}

// SeeValue waits for a visible field to hold exactly value.
func (tab *Tab) SeeValue(selector, value string) {
	tab.t.Helper()
	tab.Await(find+`(%s, "")?.value === %s`, selector, value)
}

// Text is what the first visible element that fits the selector shows now.
func (tab *Tab) Text(selector string) (text string) {
	tab.t.Helper()
	tab.Eval(&text, find+`(%s, "")?.innerText ?? ""`, selector)
	return text
}

// Press puts the mouse button down on an element, once it is there and not busy, and returns what lets go.
func (tab *Tab) Press(selector, text string) (release func()) {
	tab.t.Helper()
	var at struct{ X, Y float64 }
	tab.See(":is("+selector+"):not([aria-busy], :disabled)", text)
	tab.Eval(&at, `(e => { e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect(); return {x: r.x + r.width / 2, y: r.y + r.height / 2} })(`+
		find+"(%s, %s))", selector, text)
	mouse := func(event string) {
		tab.Call("Input.dispatchMouseEvent", Params{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1}, nil)
	}
	mouse("mousePressed")
	return func() { mouse("mouseReleased") }
}

// Focus gives an element the keyboard, once it is there and not busy.
func (tab *Tab) Focus(selector, text string) {
	tab.t.Helper()
	tab.Await("(e => e && (e.focus(), e === document.activeElement))("+find+"(%s, %s))", ":is("+selector+"):not([aria-busy])", text)
}

// Use works a button, link or switch with the keyboard. Unlike a click, that cannot miss while the page moves.
func (tab *Tab) Use(selector, text string) {
	tab.t.Helper()
	tab.Focus(selector, text)
	var isInput bool
	tab.Eval(&isInput, `document.activeElement.matches("input")`)
	tab.Key(map[bool]Key{true: Space, false: Enter}[isInput])
}

// Fill types over all that a field holds.
func (tab *Tab) Fill(selector, text string) {
	tab.t.Helper()
	tab.Focus(selector, "")
	tab.Eval(nil, "document.activeElement.select()")
	tab.Type(text)
}

// Choose picks a list's option by its value.
func (tab *Tab) Choose(selector, value string) {
	tab.t.Helper()
	tab.Await("(e => e && (e.value = %s) === e.value && e.dispatchEvent(new Event('change')))("+find+`(%s, ""))`, value, selector)
}

// Type enters text at the caret. It also ends a composition, as choosing a candidate does.
func (tab *Tab) Type(text string) { tab.Call("Input.insertText", Params{"text": text}, nil) }

// Compose shows an input method's unfinished text at the caret.
func (tab *Tab) Compose(text string) {
	tab.Call("Input.imeSetComposition", Params{"text": text, "selectionStart": len(text), "selectionEnd": len(text)}, nil)
}

// Key is a keystroke.
type Key struct {
	Name, Code, Text string
	Number           int
	Modifiers        int
}

// Modifiers, as the protocol numbers them.
const (
	Alt  = 1
	Ctrl = 2
)

// Keys that tests often need.
var (
	Enter   = Key{Name: "Enter", Code: "Enter", Text: "\r", Number: 13}
	Space   = Key{Name: " ", Code: "Space", Text: " ", Number: 32}
	NextKey = Key{Name: "Tab", Code: "Tab", Number: 9}
	Escape  = Key{Name: "Escape", Code: "Escape", Number: 27}
)

// Key presses and releases a key.
func (tab *Tab) Key(k Key) {
	for _, event := range []string{"keyDown", "keyUp"} {
		tab.Call("Input.dispatchKeyEvent", Params{
			"type": event, "key": k.Name, "code": k.Code, "text": k.Text, "windowsVirtualKeyCode": k.Number, "modifiers": k.Modifiers,
		}, nil)
	}
}

// Resize sets the size of the page.
func (tab *Tab) Resize(width, height int) {
	tab.Call("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// UseTheme makes the system seem "light" or "dark".
func (tab *Tab) UseTheme(theme string) {
	features := []Params{{"name": "prefers-color-scheme", "value": theme}, {"name": "prefers-reduced-motion", "value": "reduce"}}
	tab.Call("Emulation.setEmulatedMedia", Params{"features": features}, nil)
}

// Picture returns a PNG of the page.
func (tab *Tab) Picture() []byte {
	var shot struct{ Data []byte }
	tab.Call("Page.captureScreenshot", nil, &shot)
	return shot.Data
}
