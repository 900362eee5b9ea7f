//go:build linux

package chromium

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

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

// Eval runs an expression, in which each %s stands for one of args, and stores its value.
func (tab *Tab) Eval(value any, format string, args ...any) {
	tab.t.Helper()
	result := run(tab, chromedp.Evaluate[[]byte](script(format, args...), chromedp.EvalAwaitPromise))
	if value == nil {
		return
	}
	if err := json.Unmarshal(result, value); err != nil {
		tab.t.Fatalf("the value %q: %v", result, err)
	}
}

// Await waits for such an expression to be true. The page may reload meanwhile.
func (tab *Tab) Await(format string, args ...any) {
	tab.t.Helper()
	expression := script(format, args...)
	desktop.Await(tab.t, strings.ReplaceAll(expression, find, "visible"), func() bool {
		met, err := try(tab, chromedp.Evaluate[bool]("(async () => Boolean("+expression+"))()", chromedp.EvalAwaitPromise))
		return err == nil && met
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
	run(tab, chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	return func() {
		run(tab, chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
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
	tab.Await(`((e, value) => { e.value = value; return e.value === value && e.dispatchEvent(new Event("change")) })(`+find+`(%s, ""), %s)`, selector, value)
}

// Type enters text at the caret. It also ends a composition, as choosing a candidate does.
func (tab *Tab) Type(text string) { call(tab, input.InsertText, input.InsertTextParams{Text: text}) }

// Compose shows an input method's unfinished text at the caret.
func (tab *Tab) Compose(text string) {
	end := int64(len(text))
	call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
}

// Key is a keystroke.
type Key struct {
	Name, Code, Text  string
	Number, Modifiers int64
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
	for _, event := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: event, Key: k.Name, Code: k.Code, Text: k.Text, WindowsVirtualKeyCode: k.Number, Modifiers: k.Modifiers,
		})
	}
}

// Reload loads the page again.
func (tab *Tab) Reload() { run(tab, chromedp.Reload()) }

// Resize sets the size of the page.
func (tab *Tab) Resize(width, height int64) { run(tab, chromedp.EmulateViewport(width, height)) }

// UseTheme makes the system seem "light" or "dark".
func (tab *Tab) UseTheme(theme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// Picture returns a PNG of the page.
func (tab *Tab) Picture() []byte { return run(tab, chromedp.CaptureScreenshot()) }

// AccessibleNode is an element as a screen reader gets it.
type AccessibleNode struct{ Role, Name string }

// AccessibleNodes lists the page's accessibility tree.
func (tab *Tab) AccessibleNodes() (nodes []AccessibleNode) {
	text := func(property *accessibility.Value) (value string) {
		if property != nil {
			_ = json.Unmarshal(property.Value, &value) // a property without a value is empty
		}
		return value
	}
	for _, node := range call(tab, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		nodes = append(nodes, AccessibleNode{text(node.Role), text(node.Name)})
	}
	return nodes
}
