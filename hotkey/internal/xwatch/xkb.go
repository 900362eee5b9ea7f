package xwatch

import (
	"errors"

	"github.com/jezek/xgb"

	"earshot/internal/platform/x11"
)

const (
	xkbName      = "XKEYBOARD"
	coreKeyboard = 0x100

	xkbUseExtension   = 0
	xkbSelectEvents   = 1
	xkbGetState       = 4
	xkbLatchLockState = 5
	xkbGetMap         = 8

	keySymbolsPart  = 1 << 1
	modifierMapPart = 1 << 2
)

// Layouts tells when the keymap changes, and when the user switches between its layouts.
type Layouts struct {
	conn
	event byte
}

// OpenLayouts starts watching.
func OpenLayouts() (l Layouts, err error) {
	const newKeyboard, newMap, newState, groupPart = 1 << 0, 1 << 1, 1 << 2, 1 << 4
	l.conn, err = open(func(c conn) error {
		major, event, err := c.extension(xkbName)
		if err != nil {
			return err
		}
		l.event = event
		if _, err := c.ask(major, xkbUseExtension, shorts(1, 0)); err != nil {
			return err
		}
		const parts = keySymbolsPart | modifierMapPart
		return c.send(major, xkbSelectEvents, shorts(coreKeyboard, newKeyboard|newMap|newState, 0, newKeyboard, parts, parts, groupPart, groupPart))
	})
	return l, err
}

// Next waits for a change.
func (l Layouts) Next() error {
	for {
		if packet, err := l.read(); err != nil || packet[0] == l.event {
			return err
		}
	}
}

// XKB sends XKB's requests through xgb.
type XKB struct{ conn *xgb.Conn }

// UseXKB readies a connection. From then on it gets no MappingNotify: watch Layouts.
func UseXKB(conn *xgb.Conn) (XKB, error) {
	if !x11.UseExtension(conn, xkbName) {
		return XKB{}, errors.New("the X server lacks " + xkbName)
	}
	_, err := XKB{conn}.request(xkbUseExtension, shorts(1, 0), true).Reply()
	return XKB{conn}, err
}

func (x XKB) request(minor byte, body []byte, hasReply bool) *xgb.Cookie {
	cookie := x.conn.NewCookie(true, hasReply)
	x.conn.NewRequest(encode(x.conn.Extensions[xkbName], minor, body), cookie)
	return cookie
}

// UnlockCapitals turns Caps Lock off.
func (x XKB) UnlockCapitals() {
	const lockMask = 2
	_ = x.request(xkbLatchLockState, shorts(coreKeyboard, lockMask, 0, 0, 0, 0), false).Check() // fails only with the display
}

// Keymap is what each key types.
type Keymap struct {
	// Group is the index of the layout in use.
	Group int
	keys  [256]keySymbols
}

type keySymbols struct {
	groups, levels int
	symbols        []uint32
}

// Symbol is a key's keysym in one layout, plain at level 0 and shifted at level 1, or else zero.
func (m *Keymap) Symbol(code byte, group, level int) uint32 {
	key := m.keys[code]
	if key.groups == 0 || level >= key.levels {
		return 0
	}
	return key.symbols[group%key.groups*key.levels+level]
}

// Keymap reads the keymap of the moment.
func (x XKB) Keymap() (*Keymap, error) {
	const replyHeader, keyHeader = 40, 8
	state, err := x.request(xkbGetState, shorts(coreKeyboard, 0), true).Reply()
	if err != nil {
		return nil, err
	}
	reply, err := x.request(xkbGetMap, append(shorts(coreKeyboard, keySymbolsPart), make([]byte, 20)...), true).Reply()
	if err != nil {
		return nil, err
	}
	m, first, count, rest := &Keymap{Group: int(state[12])}, reply[17], reply[20], reply[replyHeader:]
	for i := range count {
		key := keySymbols{groups: int(rest[4] & 0xf), levels: int(rest[5]), symbols: make([]uint32, order.Uint16(rest[6:]))}
		for j := range key.symbols {
			key.symbols[j] = order.Uint32(rest[keyHeader+4*j:])
		}
		m.keys[first+i], rest = key, rest[keyHeader+4*len(key.symbols):]
	}
	return m, nil
}
