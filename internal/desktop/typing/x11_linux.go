package typing

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/platform/x11"
)

const (
	keysymShift = 0xffe1
	// A program has caught up once it has been seen asleep idleLooks times.
	idleLooks, maxLooks = 5, 500
	lookPause           = 20 * time.Millisecond
)

var (
	errNoSpareKey = obstacle(i18n.Mark("the keyboard layout has no spare key for a character"))
	errStalled    = obstacle(i18n.Mark("the window is not responding"))
)

// stroke is how a character is typed.
type stroke struct {
	code    xproto.Keycode
	shifted bool
}

// xTest presses the layout's own keys where it can. Other characters are lent keys that the layout does not use.
type xTest struct {
	conn *xgb.Conn
	root xproto.Window
	pid  xproto.Atom

	// target is the window that was in front at the start.
	target  xproto.Window
	shift   xproto.Keycode
	strokes map[uint32]stroke
	lent    []xproto.Keycode
	// unlocked are the modifiers, such as Caps Lock, to be locked again at the end.
	unlocked byte
	// ungrabbed is true once no other program is known to have taken the whole keyboard.
	ungrabbed bool
}

func openXTest() (keyboard, error) {
	conn, screen, err := x11.Dial()
	if err != nil {
		return nil, notices.TypeUnavailable.Causef(err, "there is no display")
	}
	k := &xTest{conn: conn, root: screen.Root}
	if !x11.UseExtension(conn, "XTEST") || !useXKB(conn) || x11.InternAtoms(conn, map[string]*xproto.Atom{"_NET_WM_PID": &k.pid}) != nil {
		conn.Close()
		return nil, notices.TypeUnavailable.Errorf("the X server lacks XTEST or XKB")
	}
	return k, nil
}

// answered turns the empty reply of a closed connection into an error.
func answered[T any](reply *T, err error) (*T, error) {
	if reply == nil {
		return nil, cmp.Or(err, io.EOF)
	}
	return reply, err
}

func (k *xTest) front() (uint64, error) {
	reply, err := answered(xproto.GetInputFocus(k.conn).Reply())
	if err != nil || reply.Focus == xproto.InputFocusPointerRoot || reply.Focus == k.root {
		return 0, err
	}
	k.target = cmp.Or(k.target, reply.Focus)
	return uint64(reply.Focus), nil
}

// held counts every key, because a held hotkey sends all others to the program that owns it.
// A menu or a lock screen takes them in the same way.
func (k *xTest) held() (bool, error) {
	down, err := answered(xproto.QueryKeymap(k.conn).Reply())
	if err != nil {
		return false, err
	}
	if slices.Max(down.Keys) != 0 {
		k.ungrabbed = false
		return true, nil
	}
	if !k.ungrabbed { // Asking is not done for each key, since the window sees it as a blink of its focus.
		grab, err := answered(xproto.GrabKeyboard(k.conn, false, k.target, xproto.TimeCurrentTime, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply())
		if err != nil {
			return false, err
		}
		xproto.UngrabKeyboard(k.conn, xproto.TimeCurrentTime)
		k.ungrabbed = grab.Status == xproto.GrabStatusSuccess
	}
	return !k.ungrabbed, nil
}

func (k *xTest) prepare(text []rune) (count int, err error) {
	if err := k.awaitIdle(); err != nil {
		return 0, err
	}
	// XTEST is a keyboard with a layout of its own, which takes effect at its first key. The lowest code bears nothing.
	if err := k.tap(xproto.Setup(k.conn).MinKeycode); err != nil {
		return 0, err
	}
	state, err := readXKBState(k.conn)
	if err != nil {
		return 0, err
	}
	const numLock = xproto.ModMask2 // which changes only the keypad
	k.unlocked |= state.locked &^ numLock
	if err := lockModifiers(k.conn, k.unlocked, 0); err != nil {
		return 0, err
	}
	layout, err := k.ownLayout()
	if err != nil {
		return 0, err
	}
	spare := k.learnStrokes(layout, state.group)

	var missing []uint32
	for ; count < len(text); count++ {
		symbol := keysymOf(text[count])
		if _, known := k.strokes[symbol]; known {
			continue
		}
		if len(missing) == 2*len(spare) {
			break
		}
		k.strokes[symbol] = stroke{spare[len(missing)/2], len(missing)%2 == 1}
		missing = append(missing, symbol)
	}
	if count == 0 || k.shift == 0 {
		return 0, errNoSpareKey
	}
	if missing == nil && k.lent == nil {
		return count, nil
	}
	k.lent = nil
	for pair := range slices.Chunk(missing, 2) {
		code := spare[len(k.lent)]
		k.lent = append(k.lent, code)
		layout.keys[code-layout.first] = twoLevelKey(pair[0], pair[len(pair)-1])
	}
	return count, layout.write(k.conn)
}

// ownLayout is the keymap without the keys that were lent.
func (k *xTest) ownLayout() (keymap, error) {
	layout, err := readKeymap(k.conn)
	if err != nil {
		return keymap{}, err
	}
	for _, code := range k.lent {
		layout.keys[code-layout.first] = key{}
	}
	return layout, nil
}

// learnStrokes notes how the layout in use types each symbol, and returns the keys that bear nothing.
func (k *xTest) learnStrokes(layout keymap, group int) (spare []xproto.Keycode) {
	k.strokes = map[uint32]stroke{}
	for i, candidate := range layout.keys {
		code, levels := layout.first+xproto.Keycode(i), candidate.levels(group)
		if levels == nil && i > 0 {
			spare = append(spare, code)
		}
		for level, symbol := range levels {
			if _, known := k.strokes[symbol]; !known {
				k.strokes[symbol] = stroke{code, level == 1}
			}
		}
	}
	k.shift = k.strokes[keysymShift].code
	return spare
}

func (k *xTest) press(character rune) error {
	s := k.strokes[keysymOf(character)]
	if s.shifted {
		return k.tap(k.shift, s.code)
	}
	return k.tap(s.code)
}

// tap presses keys in order and releases them in reverse.
func (k *xTest) tap(codes ...xproto.Keycode) error {
	for _, code := range codes {
		xtest.FakeInput(k.conn, xproto.KeyPress, byte(code), 0, 0, 0, 0, 0)
	}
	for _, code := range slices.Backward(codes) {
		xtest.FakeInput(k.conn, xproto.KeyRelease, byte(code), 0, 0, 0, 0, 0)
	}
	return k.roundTrip()
}

func (k *xTest) roundTrip() error {
	_, err := answered(xproto.GetInputFocus(k.conn).Reply())
	return err
}

// awaitIdle comes before lent keys are changed: a program looks a key up when it handles it, not when it was pressed.
// X11 has no receipt for a key, so this watches the program's process. One that cannot be seen gets a short pause.
func (k *xTest) awaitIdle() error {
	if k.lent == nil {
		return nil
	}
	stat := fmt.Sprintf("/proc/%d/stat", k.ownerOf(k.target))
	for looks, idle := 0, 0; idle < idleLooks; looks++ {
		if looks == maxLooks {
			return errStalled
		}
		time.Sleep(lookPause)
		if err := k.roundTrip(); err != nil {
			return err
		}
		facts, err := os.ReadFile(stat)
		if err != nil || bytes.HasPrefix(facts[bytes.LastIndexByte(facts, ')')+1:], []byte(" S")) {
			idle++
		}
	}
	return nil
}

// ownerOf is the process that a window or its nearest ancestor names, or zero.
func (k *xTest) ownerOf(window xproto.Window) uint32 {
	for {
		pid, err := answered(xproto.GetProperty(k.conn, false, window, k.pid, xproto.AtomCardinal, 0, 1).Reply())
		if err == nil && len(pid.Value) >= 4 {
			return xgb.Get32(pid.Value)
		}
		tree, err := answered(xproto.QueryTree(k.conn, window).Reply())
		if err != nil {
			return 0
		}
		window = tree.Parent
	}
}

func (k *xTest) close() error {
	defer k.conn.Close()
	failure := errors.Join(lockModifiers(k.conn, k.unlocked, k.unlocked), k.awaitIdle())
	if k.lent == nil {
		return failure
	}
	layout, err := k.ownLayout()
	if err != nil {
		return err
	}
	return errors.Join(failure, layout.write(k.conn))
}
