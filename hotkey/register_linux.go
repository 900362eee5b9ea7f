package hotkey

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/hotkey/internal/xwatch"
	"earshot/internal/notices"
	"earshot/internal/platform/wayland"
	"earshot/internal/platform/x11"
)

// heldPoll is how soon a key-up that went to another window is noticed.
const heldPoll = 50 * time.Millisecond

var errWaylandSession = notices.HotkeyUnavailable.Causef(ErrWayland, "this is a Wayland session")

// All keys share one connection: during a hold X sends every key to the client that has the grab.
var (
	mu     sync.Mutex // guards shared, and every keyboard and grab
	shared *keyboard
)

type keyboard struct {
	conn    *xgb.Conn
	xkb     xwatch.XKB
	root    xproto.Window
	layouts xwatch.Layouts
	layout  layout
	grabs   []*grab
	poll    *time.Timer // runs only while a key is held
	events  queue
}

type grab struct {
	press
	chords []chord
	code   xproto.Keycode // the key that is held, unless it is a button
	watch  *modifierWatch // set for a lone modifier
}

func register(c Combo, heard func(Event)) (release func(), err error) {
	mu.Lock()
	defer mu.Unlock()
	if shared == nil {
		shared, err = connect()
	}
	switch {
	case errors.Is(err, ErrWayland) && c.isLone():
		return nil, loneOnWayland(c)
	case errors.Is(err, ErrWayland):
		return nil, err
	case err != nil:
		return nil, notices.HotkeyUnavailable.Causef(err, "no X display can be reached")
	}
	k := shared
	g := &grab{press: k.events.newPress(c, heard)}
	k.grabs = append(k.grabs, g)
	err = k.bind(g)
	if err == nil && c.IsModifier() {
		err = k.watch(g)
	}
	if err != nil {
		k.remove(g)
		return nil, err
	}
	k.unlockCapitals(g) // recording the key has turned them on
	return func() {
		mu.Lock()
		defer mu.Unlock()
		k.remove(g)
	}, nil
}

func connect() (*keyboard, error) {
	// Under Xwayland a grab succeeds, but fires only while an X window has focus.
	if wayland.Session() {
		return nil, errWaylandSession
	}
	conn, screen, err := x11.Dial()
	if err != nil {
		return nil, err
	}
	k := &keyboard{conn: conn, root: screen.Root}
	if err := k.setUp(); err != nil {
		conn.Close()
		return nil, err
	}
	k.events = newQueue()
	go k.listen()
	go func() {
		for k.layouts.Next() == nil {
			k.remap()
		}
	}()
	return k, nil
}

func (k *keyboard) setUp() (err error) {
	if isXwayland(k.conn, k.root) {
		return errWaylandSession
	}
	k.xkb, err = xwatch.UseXKB(k.conn)
	if err != nil {
		return err
	}
	k.layouts, err = xwatch.OpenLayouts()
	if err != nil {
		return err
	}
	k.layout, err = readLayout(k.conn, k.xkb)
	if err != nil {
		k.layouts.Close()
	}
	return err
}

// bind grabs g's keys in the current layout. g must have none.
func (k *keyboard) bind(g *grab) error {
	if g.combo == escape {
		// Whatever the window manager has, such as Alt+Escape, stays its own.
		for _, c := range k.layout.escapes() {
			if !k.has(c) && k.grab(c) == nil {
				g.chords = append(g.chords, c)
			}
		}
		return nil
	}
	wanted, err := k.layout.chords(g.combo)
	if err != nil {
		return err
	}
	if k.has(wanted[0]) {
		return notices.HotkeyTaken.Errorf("%s, by Earshot itself", g.combo)
	}
	if g.combo.IsModifier() {
		g.chords = wanted
		return nil
	}
	for _, c := range wanted {
		err := k.grab(c)
		if _, taken := errors.AsType[xproto.AccessError](err); taken {
			return notices.HotkeyTaken.Errorf("%s", g.combo)
		} else if err != nil {
			return notices.HotkeyUnavailable.Wrap(err)
		}
		g.chords = append(g.chords, c)
	}
	return nil
}

func (k *keyboard) has(c chord) bool {
	return slices.ContainsFunc(k.grabs, func(g *grab) bool { return slices.Contains(g.chords, c) })
}

func (k *keyboard) grab(c chord) error {
	const async, none = xproto.GrabModeAsync, 0
	if c.button != 0 {
		const events = xproto.EventMaskButtonPress | xproto.EventMaskButtonRelease
		return xproto.GrabButtonChecked(k.conn, false, k.root, events, async, async, none, none, byte(c.button), c.state).Check()
	}
	return xproto.GrabKeyChecked(k.conn, false, k.root, c.state, c.code, async, async).Check()
}

func (k *keyboard) unbind(g *grab) {
	for _, c := range g.chords {
		if c.button != 0 {
			xproto.UngrabButton(k.conn, byte(c.button), k.root, c.state)
		} else {
			xproto.UngrabKey(k.conn, c.code, k.root, c.state)
		}
	}
	k.conn.Sync()
	g.chords = nil
}

// remove is harmless for a key that has been removed already.
func (k *keyboard) remove(g *grab) {
	if !slices.Contains(k.grabs, g) {
		return
	}
	g.set(false)
	k.unbind(g)
	if g.watch != nil {
		g.watch.close()
	}
	k.grabs = slices.DeleteFunc(k.grabs, func(other *grab) bool { return other == g })
	if len(k.grabs) == 0 && shared == k {
		shared = nil
		k.conn.Close()
	}
}

// lose also ends a hold, so that a lost display cannot leave the microphone open.
func (k *keyboard) lose(g *grab) {
	if slices.Contains(k.grabs, g) {
		k.remove(g)
		g.tell(Lost)
	}
}

func (k *keyboard) listen() {
	defer k.disconnected()
	var next xgb.Event
	for {
		event := next
		next = nil
		if event == nil {
			var failure xgb.Error
			event, failure = k.conn.WaitForEvent()
			if event == nil && failure == nil {
				return
			}
		}
		// Auto-repeat is a release and a press with one timestamp. After a round trip both have arrived.
		if release, ok := event.(xproto.KeyReleaseEvent); ok {
			k.conn.Sync()
			next, _ = k.conn.PollForEvent()
			if press, ok := next.(xproto.KeyPressEvent); ok && press.Detail == release.Detail && press.Time == release.Time {
				next = nil
				continue
			}
		}
		k.handle(event)
	}
}

func (k *keyboard) handle(event xgb.Event) {
	mu.Lock()
	defer mu.Unlock()
	for _, g := range k.grabs {
		if g.watch != nil {
			continue
		}
		switch event := event.(type) {
		case xproto.KeyPressEvent:
			pressed := chord{code: event.Detail, state: event.State & k.layout.state(ctrl|alt|shift|super)}
			if g.combo == escape {
				pressed.state = 0
			}
			if !g.held && slices.Contains(g.chords, pressed) {
				k.setHeld(g, event.Detail)
			}
		case xproto.KeyReleaseEvent: // by key alone: the modifiers may be up already
			if g.code == event.Detail {
				k.setHeld(g, 0)
			}
		case xproto.ButtonPressEvent:
			if slices.Contains(g.chords, chord{button: event.Detail}) {
				g.set(true)
			}
		case xproto.ButtonReleaseEvent:
			if slices.Contains(g.chords, chord{button: event.Detail}) {
				g.set(false)
			}
		}
	}
}

// remap moves each key to where the layout now has it.
func (k *keyboard) remap() {
	mu.Lock()
	defer mu.Unlock()
	layout, err := readLayout(k.conn, k.xkb)
	if err != nil {
		return // the connection has ended
	}
	k.layout = layout
	// All are released first, because two keys may have swapped places.
	var moved []*grab
	for _, g := range k.grabs {
		if wanted, _ := layout.chords(g.combo); g.combo != escape && !slices.Equal(wanted, g.chords) {
			k.unbind(g)
			moved = append(moved, g)
		}
	}
	for _, g := range moved {
		if k.bind(g) != nil {
			k.lose(g)
		}
	}
}

func (k *keyboard) setHeld(g *grab, code xproto.Keycode) {
	g.code = code
	k.unlockCapitals(g)
	g.set(code != 0)
	k.pollWhileHeld()
}

// unlockCapitals undoes what Caps Lock does even while it is grabbed. Shift with it still locks them.
func (k *keyboard) unlockCapitals(g *grab) {
	if g.combo.key == capsLock {
		k.xkb.UnlockCapitals()
	}
}

func (g *grab) polled() bool { return g.code != 0 && g.watch == nil }

func (k *keyboard) pollWhileHeld() {
	if k.poll != nil {
		k.poll.Stop()
	}
	if slices.ContainsFunc(k.grabs, (*grab).polled) {
		k.poll = time.AfterFunc(heldPoll, k.checkHeld)
	}
}

func (k *keyboard) checkHeld() {
	mu.Lock()
	defer mu.Unlock()
	keymap, err := xproto.QueryKeymap(k.conn).Reply()
	for _, g := range k.grabs {
		if g.polled() && (err != nil || !xwatch.Keys(keymap.Keys).Has(byte(g.code))) {
			k.setHeld(g, 0)
		}
	}
	k.pollWhileHeld()
}

func (k *keyboard) disconnected() {
	mu.Lock()
	defer mu.Unlock()
	for _, g := range slices.Clone(k.grabs) {
		k.lose(g)
	}
	k.layouts.Close()
	close(k.events)
}
