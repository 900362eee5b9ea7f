package hotkey

import (
	"cmp"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
)

const (
	keysymNumLock = 0xff7f
	keysymAlt     = 0xffe9
	keysymSuper   = 0xffeb
)

// chord is a key with the exact modifier state that X grabs it under.
type chord struct {
	code  xproto.Keycode
	state uint16
}

// layout is the keyboard mapping of the moment.
type layout struct {
	first   xproto.Keycode
	symbols *xproto.GetKeyboardMappingReply
	masks   *xproto.GetModifierMappingReply
}

func readLayout(conn *xgb.Conn) (layout, error) {
	setup := xproto.Setup(conn)
	symbols, err := xproto.GetKeyboardMapping(conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return layout{}, err
	}
	masks, err := xproto.GetModifierMapping(conn).Reply()
	return layout{setup.MinKeycode, symbols, masks}, err
}

// codes finds the keys that bear a symbol. Columns 0 and 2 are the first two layouts; 1 and 3, those with shift.
func (l layout) codes(symbol uint32) (codes []xproto.Keycode) {
	columns := int(l.symbols.KeysymsPerKeycode)
	for _, column := range []int{0, 2, 1, 3} {
		for i := column; column < columns && i < len(l.symbols.Keysyms); i += columns {
			if uint32(l.symbols.Keysyms[i]) == symbol {
				codes = append(codes, l.first+xproto.Keycode(i/columns))
			}
		}
		if codes != nil {
			break
		}
	}
	return codes
}

// mask is the modifier bit that a symbol's key sets, or zero.
func (l layout) mask(symbol uint32) uint16 {
	for _, code := range l.codes(symbol) {
		if i := slices.Index(l.masks.Keycodes, code); i >= 0 {
			return 1 << (i / int(l.masks.KeycodesPerModifier))
		}
	}
	return 0
}

func (l layout) state(held modifiers) (state uint16) {
	for modifier, mask := range map[modifiers]uint16{
		ctrl: xproto.ModMaskControl, shift: xproto.ModMaskShift,
		alt: cmp.Or(l.mask(keysymAlt), xproto.ModMask1), super: cmp.Or(l.mask(keysymSuper), xproto.ModMask4),
	} {
		if held&modifier != 0 {
			state |= mask
		}
	}
	return state
}

// chords lists a combination under every state of the lock keys, because X matches modifiers exactly.
func (l layout) chords(c Combo) ([]chord, error) {
	var chords []chord
	for _, code := range l.codes(keysym(c.key)) {
		chords = append(chords, chord{code, l.state(c.modifiers)})
	}
	if chords == nil {
		return nil, notices.HotkeyInvalid.Errorf("this keyboard layout has no %s key", c.key)
	}
	for _, lock := range []uint16{xproto.ModMaskLock, l.mask(keysymNumLock), l.mask(keysyms["scrolllock"])} {
		for _, plain := range chords {
			if locked := (chord{plain.code, plain.state | lock}); !slices.Contains(chords, locked) {
				chords = append(chords, locked)
			}
		}
	}
	return chords, nil
}
