package hotkey

import (
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"

	"earshot/hotkey/internal/xwatch"
	"earshot/internal/notices"
)

// modifierWatch follows a lone modifier. It is not grabbed, so that its chords reach other programs untouched.
type modifierWatch struct {
	input xwatch.Input
	// down is nil until the server has first said which keys are down in this press.
	down *xwatch.Keys
	// poll runs only during a press. A program that grabs the keyboard, as for Alt+Tab, hides the rest of it.
	poll *time.Timer
}

func (k *keyboard) watch(g *grab) error {
	input, err := xwatch.OpenInput(uint32(k.root))
	if err != nil {
		return notices.HotkeyUnavailable.Wrap(err)
	}
	g.watch = &modifierWatch{input: input, poll: time.AfterFunc(heldPoll, input.AskKeysDown)}
	go func() {
		for {
			event, err := input.Next()
			mu.Lock()
			if err != nil {
				k.lose(g)
				mu.Unlock()
				return
			}
			if slices.Contains(k.grabs, g) {
				k.watched(g, event)
			}
			mu.Unlock()
		}
	}()
	return nil
}

func (w *modifierWatch) close() {
	w.poll.Stop()
	w.input.Close()
}

func (k *keyboard) watched(g *grab, event xwatch.Event) {
	code := xproto.Keycode(event.Code)
	switch {
	case !g.held:
		if event.Kind == xwatch.KeyPress && slices.Contains(g.chords, chord{code: code}) {
			g.code, g.watch.down = code, nil
			g.set(true)
			g.watch.input.AskKeysDown()
		}
	case event.Kind == xwatch.KeysDown:
		k.checkModifier(g, event.Down)
	case event.Kind == xwatch.ButtonPress:
		g.other(Chord)
	case code == g.code:
		g.set(event.Kind == xwatch.KeyPress)
	case event.Kind == xwatch.KeyRelease:
	case slices.Contains(k.layout.codes("escape"), code):
		g.other(Escape)
	default:
		g.other(Chord)
	}
}

// checkModifier finds the chords whose other key or button went down first, or unseen.
// A letter that is still down from typing makes none.
func (k *keyboard) checkModifier(g *grab, down xwatch.Keys) {
	const buttons = xproto.KeyButMaskButton1 | xproto.KeyButMaskButton2 | xproto.KeyButMaskButton3
	if !down.Has(byte(g.code)) {
		g.set(false)
		return
	}
	before := g.watch.down
	for i := range 256 {
		code := xproto.Keycode(i)
		if code != g.code && down.Has(byte(code)) && (slices.Contains(k.layout.masks.Keycodes, code) || before != nil && !before.Has(byte(code))) {
			g.other(Chord)
		}
	}
	if pointer, err := xproto.QueryPointer(k.conn, k.root).Reply(); err == nil && pointer.Mask&buttons != 0 {
		g.other(Chord)
	}
	g.watch.down = &down
	g.watch.poll.Reset(heldPoll)
}
