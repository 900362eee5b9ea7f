package hotkey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/hotkey/internal/xwatch"
	"earshot/internal/notices"
)

const (
	keysymNumLock = 0xff7f
	// From ISO_Group_Latch to ISO_Last_Group_Lock, and Mode_switch.
	firstLayoutSwitch, lastLayoutSwitch, keysymModeSwitch = 0xfe06, 0xfe0f, 0xff7e

	maxLayouts = 4

	// Keycodes are places on the keyboard, numbered as Linux does.
	codeUp, codeRightAlt, codeF13 = 111, 108, 191
)

// qwertyRows gives the keycode at which each row of a US keyboard begins.
var qwertyRows = map[string]xproto.Keycode{"1234567890-=": 10, "qwertyuiop[]": 24, "asdfghjkl;'`": 38, `\zxcvbnm,./`: 51}

// leftKeys names the key that is usually pressed for a modifier.
var leftKeys = map[modifiers]string{ctrl: "leftctrl", alt: "leftalt", shift: "leftshift", super: "leftsuper"}

// chord is a key or a mouse button with the exact modifier state that X grabs it under.
type chord struct {
	code   xproto.Keycode
	button xproto.Button
	state  uint16
}

// layout is the keyboard mapping of the moment.
type layout struct {
	*xwatch.Keymap
	masks *xproto.GetModifierMappingReply
	// latin lists the layouts that have Latin letters, beginning with the one in use.
	latin []int
}

func readLayout(conn *xgb.Conn, xkb xwatch.XKB) (l layout, err error) {
	l.Keymap, err = xkb.Keymap()
	if err != nil {
		return l, err
	}
	for i := range maxLayouts {
		if group := (l.Group + i) % maxLayouts; l.bearing('a', group, 0) != nil {
			l.latin = append(l.latin, group)
		}
	}
	l.masks, err = xproto.GetModifierMapping(conn).Reply()
	return l, err
}

func (l layout) bearing(symbol uint32, group, level int) (codes []xproto.Keycode) {
	for code := range 256 {
		if l.Symbol(byte(code), group, level) == symbol {
			codes = append(codes, xproto.Keycode(code))
		}
	}
	return codes
}

// codes finds a key by its name: in the layout in use, or else in another, or else by its place.
func (l layout) codes(name string) []xproto.Keycode {
	symbol, groups, levels := keysym(name), l.latin, 2
	if typesText := symbol > ' ' && symbol <= '~'; !typesText {
		groups = []int{l.Group}
	}
	if loneKeysyms[name] != 0 {
		levels = 1 // a key that is Caps Lock only with Shift has been given other work
	}
	for _, group := range groups {
		for level := range levels {
			if codes := l.bearing(symbol, group, level); codes != nil {
				return codes
			}
		}
	}
	if code := l.place(name); code != 0 {
		return []xproto.Keycode{code}
	}
	return nil
}

// place finds the keys that layouts name otherwise: letters in other scripts, AltGr, and F13 to F24, which pass for media keys.
func (l layout) place(name string) xproto.Keycode {
	for row, first := range qwertyRows {
		if i := strings.IndexRune(row, rune(keysym(name))); i >= 0 && l.latin == nil {
			return first + xproto.Keycode(i)
		}
	}
	switch n := functionNumber(name); {
	case l.Symbol(codeUp, 0, 0) != keysyms["up"]: // the server numbers its keys in another way
	case n >= 13:
		return codeF13 + xproto.Keycode(n-13)
	case name == "rightalt":
		return codeRightAlt
	}
	return 0
}

// mask is the modifier bit that a symbol's key sets, or zero.
func (l layout) mask(symbol uint32) uint16 {
	for _, code := range slices.Concat(l.bearing(symbol, 0, 0), l.bearing(symbol, 0, 1)) {
		if i := slices.Index(l.masks.Keycodes, code); i >= 0 {
			return 1 << (i / int(l.masks.KeycodesPerModifier))
		}
	}
	return 0
}

func (l layout) state(held modifiers) (state uint16) {
	for modifier, mask := range map[modifiers]uint16{
		ctrl: xproto.ModMaskControl, shift: xproto.ModMaskShift,
		alt: cmp.Or(l.mask(keysym("leftalt")), xproto.ModMask1), super: cmp.Or(l.mask(keysym("leftsuper")), xproto.ModMask4),
	} {
		if held&modifier != 0 {
			state |= mask
		}
	}
	return state
}

func (l layout) switchesLayout(code xproto.Keycode, level int) bool {
	symbol := l.Symbol(byte(code), l.Group, level)
	return symbol >= firstLayoutSwitch && symbol <= lastLayoutSwitch || symbol == keysymModeSwitch
}

// switchedBy reports whether two of the modifiers switch the layout together. The second to go down then sets no bit.
func (l layout) switchedBy(held modifiers) bool {
	switching := 0
	for modifier, name := range leftKeys {
		if held&modifier != 0 && slices.ContainsFunc(l.codes(name), func(code xproto.Keycode) bool { return l.switchesLayout(code, 1) }) {
			switching++
		}
	}
	return switching >= 2
}

// chords lists what fires a combination, or says why nothing can.
func (l layout) chords(c Combo) ([]chord, error) {
	if n := buttonNumber(c.key); n != 0 {
		return l.underLocks([]chord{{button: xproto.Button(n + wheelButtons)}}), nil
	}
	var chords []chord
	for _, code := range l.codes(c.key) {
		chords = append(chords, chord{code: code, state: l.state(c.modifiers)})
	}
	if chords == nil {
		return nil, notices.HotkeyInvalid.Errorf("this keyboard layout has no %s key", c.key)
	}
	if l.switchedBy(c.modifiers) || l.switchesLayout(chords[0].code, 0) {
		return nil, notices.HotkeyTaken.Errorf("%s, by the switch between keyboard layouts", c)
	}
	return l.underLocks(chords), nil
}

// escapes lists Escape alone, and under each modifier that a talk key may be.
func (l layout) escapes() (chords []chord) {
	const altGr = xproto.ModMask5
	for _, code := range l.codes("escape") {
		for _, state := range []uint16{0, l.state(ctrl), l.state(alt), l.state(shift), l.state(super), altGr} {
			chords = append(chords, chord{code: code, state: state})
		}
	}
	return l.underLocks(chords)
}

// underLocks adds every state of the lock keys, because X matches modifiers exactly.
func (l layout) underLocks(chords []chord) []chord {
	for _, lock := range []uint16{xproto.ModMaskLock, l.mask(keysymNumLock), l.mask(keysyms["scrolllock"])} {
		for _, locked := range chords {
			locked.state |= lock
			if !slices.Contains(chords, locked) {
				chords = append(chords, locked)
			}
		}
	}
	return chords
}
