package typing

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"earshot/internal/notices"
	"earshot/internal/platform/wayland"
)

// The parts of virtual-keyboard and wlr-foreign-toplevel-management that are used.
const (
	managerCreateKeyboard                          = 0
	keyboardKeymap, keyboardKey, keyboardModifiers = 0, 1, 2
	keymapFormatXKB                                = 1
	keyReleased, keyPressed                        = 0, 1

	managerToplevel               = 0
	toplevelState, toplevelClosed = 4, 6
	stateActivated                = 2
)

const (
	compositorLimit = 5 * time.Second
	// keymapPause is for X11 programs, which ask Xwayland for the keymap only when they get round to a key.
	keymapPause = 100 * time.Millisecond
	// xkbOffset turns the kernel's code for a key into a keymap's.
	xkbOffset = 8
	spaceKey  = 57
)

// letterKeys are the kernel's codes for the three rows of letters and the digits. Some programs go by the code
// and not by the keymap, so a character on the code of Enter or Escape would act as that key.
var letterKeys = []int{
	2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
	30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
}

// virtualKeyboard has a keymap and modifiers of its own, so the user's layout, Caps Lock and held keys do not touch it.
type virtualKeyboard struct {
	conn     *wayland.Conn
	keyboard wayland.Object
	opened   time.Time
	active   wayland.Object
	keys     map[rune]int
}

func openVirtualKeyboard(ctx context.Context) (keyboard, error) {
	ctx, cancel := context.WithTimeout(ctx, compositorLimit)
	defer cancel()
	conn, err := wayland.Dial(ctx)
	if err != nil {
		return nil, notices.TypeUnavailable.Causef(err, "there is no display")
	}
	manager, hasManager := conn.Find("zwp_virtual_keyboard_manager_v1")
	windows, hasWindows := conn.Find("zwlr_foreign_toplevel_manager_v1")
	seat, hasSeat := conn.Find("wl_seat")
	if !hasManager || !hasWindows || !hasSeat {
		conn.Close()
		return nil, notices.TypeUnavailable.Errorf("this Wayland desktop, like GNOME and KDE, offers no virtual keyboard")
	}
	k := &virtualKeyboard{conn: conn, opened: time.Now()}
	conn.Bind(windows, 1, func(e *wayland.Event) {
		if e.Opcode == managerToplevel {
			k.follow(wayland.Object(e.Uint()))
		}
	})
	boundManager, boundSeat := conn.Bind(manager, 1, nil), conn.Bind(seat, 1, nil)
	k.keyboard = conn.New(nil)
	conn.Send(boundManager, managerCreateKeyboard, boundSeat, k.keyboard)
	if err := conn.RoundTrip(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	return k, nil
}

// follow keeps track of whether a window is the active one.
func (k *virtualKeyboard) follow(window wayland.Object) {
	k.conn.Adopt(window, func(e *wayland.Event) {
		switch {
		case e.Opcode == toplevelState && slices.Contains(e.Uints(), stateActivated):
			k.active = window
		case (e.Opcode == toplevelState || e.Opcode == toplevelClosed) && k.active == window:
			k.active = 0
		}
	})
}

func (k *virtualKeyboard) roundTrip() error {
	ctx, cancel := context.WithTimeout(context.Background(), compositorLimit)
	defer cancel()
	return k.conn.RoundTrip(ctx)
}

func (k *virtualKeyboard) front() (uint64, error) {
	err := k.roundTrip()
	return uint64(k.active), err
}

func (*virtualKeyboard) held() (bool, error) { return false, nil }

func (k *virtualKeyboard) prepare(text []rune) (count int, err error) {
	if k.keys != nil {
		time.Sleep(keymapPause)
	}
	k.keys = map[rune]int{' ': spaceKey}
	for free := letterKeys; count < len(text); count++ {
		if _, known := k.keys[text[count]]; known {
			continue
		}
		if len(free) == 0 {
			break
		}
		k.keys[text[count]], free = free[0], free[1:]
	}
	descriptor, err := unix.MemfdCreate("keymap", unix.MFD_CLOEXEC)
	if err != nil {
		return 0, err
	}
	file := os.NewFile(uintptr(descriptor), "keymap")
	defer file.Close()
	size, err := file.WriteString(keymapOf(k.keys) + "\x00")
	if err != nil {
		return 0, err
	}
	k.conn.Send(k.keyboard, keyboardKeymap, keymapFormatXKB, file, size)
	k.conn.Send(k.keyboard, keyboardModifiers, 0, 0, 0, 0)
	return count, k.roundTrip()
}

func keymapOf(keys map[rune]int) string {
	var codes, symbols strings.Builder
	for character, key := range keys {
		fmt.Fprintf(&codes, "<K%d> = %d;\n", key, key+xkbOffset)
		fmt.Fprintf(&symbols, "key <K%d> {[%#x]};\n", key, keysymOf(character))
	}
	return fmt.Sprintf(`xkb_keymap {
xkb_keycodes "earshot" { minimum = 8; maximum = 255; %s };
xkb_types "earshot" { include "complete" };
xkb_compatibility "earshot" { include "complete" };
xkb_symbols "earshot" { %s };
};`, &codes, &symbols)
}

func (k *virtualKeyboard) press(character rune) error {
	for _, state := range []int{keyPressed, keyReleased} {
		k.conn.Send(k.keyboard, keyboardKey, uint32(time.Since(k.opened).Milliseconds()), k.keys[character], state)
	}
	return k.roundTrip()
}

func (k *virtualKeyboard) close() error {
	time.Sleep(keymapPause)
	k.conn.Close()
	return nil
}
