package hotkey

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/platform/wayland"
	"earshot/internal/platform/x11"
)

const (
	// heldPoll is how soon a key-up that went to another window is noticed.
	heldPoll  = 50 * time.Millisecond
	maxQueued = 256
)

var errWaylandSession = notices.HotkeyUnavailable.Causef(ErrWayland, "this is a Wayland session")

// All keys share one connection: during a hold X sends every key to the client that has the grab.
var (
	mu     sync.Mutex // guards shared, and every keyboard and grab
	shared *keyboard
)

type keyboard struct {
	conn    *xgb.Conn
	root    xproto.Window
	layout  layout
	grabs   []*grab
	poll    *time.Timer // runs only while a key is held
	changes chan func()
}

type grab struct {
	combo   Combo
	changed func(down bool)
	chords  []chord
	held    xproto.Keycode // zero while up
}

func register(c Combo, changed func(bool)) (release func(), err error) {
	// Under Xwayland a grab succeeds, but fires only while an X window has focus.
	if wayland.Session() {
		return nil, errWaylandSession
	}
	mu.Lock()
	defer mu.Unlock()
	if shared == nil {
		shared, err = connect()
		if errors.Is(err, ErrWayland) {
			return nil, err
		}
		if err != nil {
			return nil, notices.HotkeyUnavailable.Causef(err, "no X display can be reached")
		}
	}
	k, g := shared, &grab{combo: c, changed: changed}
	k.grabs = append(k.grabs, g)
	if err := k.bind(g); err != nil {
		k.remove(g)
		return nil, err
	}
	return func() {
		mu.Lock()
		defer mu.Unlock()
		k.remove(g)
	}, nil
}

func connect() (*keyboard, error) {
	conn, screen, err := x11.Dial()
	if err != nil {
		return nil, err
	}
	k := &keyboard{conn: conn, root: screen.Root, changes: make(chan func(), maxQueued)}
	k.layout, err = readLayout(conn)
	if isXwayland(conn, k.root) {
		err = errWaylandSession
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	go k.listen()
	go func() {
		for tell := range k.changes {
			tell()
		}
	}()
	return k, nil
}

// bind grabs g's keys in the current layout. If that fails, g keeps the ones it had.
func (k *keyboard) bind(g *grab) error {
	wanted, err := k.layout.chords(g.combo)
	if err != nil {
		return err
	}
	for _, other := range k.grabs {
		if other != g && slices.Contains(other.chords, wanted[0]) {
			return notices.HotkeyTaken.Errorf("%s, by Earshot itself", g.combo)
		}
	}
	for i, c := range wanted {
		if slices.Contains(g.chords, c) {
			continue
		}
		err := xproto.GrabKeyChecked(k.conn, false, k.root, c.state, c.code, xproto.GrabModeAsync, xproto.GrabModeAsync).Check()
		if err == nil {
			continue
		}
		k.ungrab(wanted[:i], g.chords)
		if _, taken := errors.AsType[xproto.AccessError](err); taken {
			return notices.HotkeyTaken.Errorf("%s", g.combo)
		}
		return notices.HotkeyUnavailable.Wrap(err)
	}
	k.ungrab(g.chords, wanted)
	g.chords = wanted
	return nil
}

func (k *keyboard) ungrab(chords, except []chord) {
	for _, c := range chords {
		if !slices.Contains(except, c) {
			_ = xproto.UngrabKeyChecked(k.conn, c.code, k.root, c.state).Check() // fails only if the grab went with the display
		}
	}
}

func (k *keyboard) remove(g *grab) {
	k.setHeld(g, 0)
	k.ungrab(g.chords, nil)
	k.grabs = slices.DeleteFunc(k.grabs, func(other *grab) bool { return other == g })
	if len(k.grabs) == 0 && shared == k {
		shared = nil
		k.conn.Close()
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
	switch event := event.(type) {
	case xproto.KeyPressEvent:
		pressed := chord{event.Detail, event.State & k.layout.state(ctrl|alt|shift|super)}
		for _, g := range k.grabs {
			if g.held == 0 && slices.Contains(g.chords, pressed) {
				k.setHeld(g, event.Detail)
			}
		}
	case xproto.KeyReleaseEvent: // by key alone: the modifiers may be up already
		for _, g := range k.grabs {
			if g.held == event.Detail {
				k.setHeld(g, 0)
			}
		}
	case xproto.MappingNotifyEvent:
		k.remap()
	}
}

func (k *keyboard) remap() {
	layout, err := readLayout(k.conn)
	if err != nil {
		return // the connection has ended
	}
	k.layout = layout
	for _, g := range k.grabs {
		if err := k.bind(g); err != nil {
			slog.Warn("the keyboard layout changed, and a hotkey stays where it was", "error", err)
		}
	}
}

func (k *keyboard) setHeld(g *grab, code xproto.Keycode) {
	if g.held == code {
		return
	}
	g.held = code
	k.changes <- func() { g.changed(code != 0) }
	k.pollWhileHeld()
}

func (k *keyboard) pollWhileHeld() {
	if k.poll != nil {
		k.poll.Stop()
	}
	if slices.ContainsFunc(k.grabs, func(g *grab) bool { return g.held != 0 }) {
		k.poll = time.AfterFunc(heldPoll, k.checkHeld)
	}
}

func (k *keyboard) checkHeld() {
	mu.Lock()
	defer mu.Unlock()
	keymap, err := xproto.QueryKeymap(k.conn).Reply()
	for _, g := range k.grabs {
		if err != nil || keymap.Keys[g.held/8]&(1<<(g.held%8)) == 0 {
			k.setHeld(g, 0)
		}
	}
	k.pollWhileHeld()
}

// disconnected ends every hold, so that a lost display cannot leave the microphone open.
func (k *keyboard) disconnected() {
	mu.Lock()
	defer mu.Unlock()
	if shared == k {
		shared = nil
		slog.Warn("the X display has gone, and the hotkeys with it")
	}
	for _, g := range k.grabs {
		k.setHeld(g, 0)
	}
	close(k.changes)
}
