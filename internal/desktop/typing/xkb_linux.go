package typing

import (
	"cmp"
	"encoding/binary"
	"io"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/platform/x11"
)

// The parts of the X keyboard extension that are used. xgb has no package for it.
const (
	xkbName = "XKEYBOARD"

	xkbUseExtension, xkbGetState, xkbLatchLockState, xkbGetMap, xkbSetMap = 0, 4, 5, 8, 9

	coreKeyboard    = uint16(0x100)
	typesAndSymbols = uint16(3)
	twoLevelType    = 1
	groupCountMask  = 0x0f
	mapReplyHeader  = 40
	mapReplyEntry   = 8
	wordSize        = 4
)

// xkbRequest sends the fields, which must have fixed sizes, padded to a whole word.
func xkbRequest(conn *xgb.Conn, opcode byte, hasReply bool, fields ...any) *xgb.Cookie {
	request := []byte{conn.Extensions[xkbName], opcode, 0, 0}
	for _, field := range fields {
		request, _ = binary.Append(request, binary.LittleEndian, field)
	}
	request = append(request, make([]byte, xgb.Pad(len(request))-len(request))...)
	xgb.Put16(request[2:], uint16(len(request)/wordSize))
	cookie := conn.NewCookie(true, hasReply)
	conn.NewRequest(request, cookie)
	return cookie
}

func useXKB(conn *xgb.Conn) bool {
	if !x11.UseExtension(conn, xkbName) {
		return false
	}
	const major, minor, supportedAt = uint16(1), uint16(0), 1
	reply, _ := xkbRequest(conn, xkbUseExtension, true, major, minor).Reply()
	return reply != nil && reply[supportedAt] != 0
}

type xkbState struct {
	// locked is a mask of modifiers.
	locked byte
	// group is the index of the layout in use.
	group int
}

func readXKBState(conn *xgb.Conn) (xkbState, error) {
	const lockedAt, groupAt = 11, 12
	reply, err := xkbRequest(conn, xkbGetState, true, coreKeyboard).Reply()
	if reply == nil {
		return xkbState{}, cmp.Or(err, io.EOF)
	}
	return xkbState{locked: reply[lockedAt], group: int(reply[groupAt])}, nil
}

// lockModifiers sets the locks of the affected modifiers. It also drops those that sticky keys have latched.
func lockModifiers(conn *xgb.Conn, affected, locked byte) error {
	const everyLatch = 0xff
	return xkbRequest(conn, xkbLatchLockState, false, coreKeyboard, [10]byte{affected, locked, 0, 0, everyLatch}).Check()
}

// keymap is that of the master keyboard, which programs go by. The server copies a real keyboard's own over it
// at that keyboard's next key, so a change to it does not outlast even a crash.
type keymap struct {
	device      byte
	first, last xproto.Keycode
	// types are only passed back, because some servers refuse symbols without them.
	typeCount byte
	types     []byte
	keys      []key
}

type key struct {
	types  [4]byte
	groups byte
	// width is the number of levels that symbols has for each group.
	width   byte
	symbols []uint32
}

func twoLevelKey(plain, shifted uint32) key {
	return key{types: [4]byte{twoLevelType}, groups: 1, width: 2, symbols: []uint32{plain, shifted}}
}

// levels are the key's symbols in a layout, without and with Shift.
func (k key) levels(group int) []uint32 {
	groups := int(k.groups & groupCountMask)
	if groups == 0 {
		return nil
	}
	return k.symbols[group%groups*int(k.width):][:min(2, k.width)]
}

func readKeymap(conn *xgb.Conn) (keymap, error) {
	reply, err := xkbRequest(conn, xkbGetMap, true, coreKeyboard, typesAndSymbols, [20]byte{}).Reply()
	if reply == nil {
		return keymap{}, cmp.Or(err, io.EOF)
	}
	const deviceAt, firstAt, lastAt, typeCountAt = 1, 10, 11, 15
	m := keymap{device: reply[deviceAt], first: xproto.Keycode(reply[firstAt]), last: xproto.Keycode(reply[lastAt]), typeCount: reply[typeCountAt]}
	rest := reply[mapReplyHeader:]
	take := func(size int) (taken []byte) {
		taken, rest = rest[:size], rest[size:]
		return taken
	}
	for range m.typeCount {
		header := take(mapReplyEntry)
		entries, preserves := int(header[5]), int(header[6])
		m.types = append(m.types, header...)
		for range entries { // a request has only an entry's level and modifiers
			m.types = append(m.types, take(mapReplyEntry)[2:6]...)
		}
		m.types = append(m.types, take(preserves*entries*wordSize)...)
	}
	for range int(m.last-m.first) + 1 {
		header := take(mapReplyEntry)
		k := key{types: [4]byte(header), groups: header[4], width: header[5]}
		for range xgb.Get16(header[6:]) {
			k.symbols = append(k.symbols, xgb.Get32(take(wordSize)))
		}
		m.keys = append(m.keys, k)
	}
	return m, nil
}

// write is one request, because a window manager binds all its shortcuts again at each change, which is slow.
func (m keymap) write(conn *xgb.Conn) error {
	var keys []any
	var symbols uint16
	for _, k := range m.keys {
		keys = append(keys, k.types, k.groups, k.width, uint16(len(k.symbols)), k.symbols)
		symbols += uint16(len(k.symbols))
	}
	const flags, firstType = uint16(0), byte(0)
	header := []any{
		uint16(m.device), typesAndSymbols, flags, m.first, m.last, firstType, m.typeCount, m.first, byte(len(m.keys)), symbols, [18]byte{}, m.types,
	}
	return xkbRequest(conn, xkbSetMap, false, append(header, keys...)...).Check()
}
