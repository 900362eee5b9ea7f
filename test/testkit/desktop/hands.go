package desktop

import (
	"slices"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// Key is a place on the keyboard, or a mouse button.
type Key int

// The keys are named as on a US keyboard.
const (
	Escape    Key = 9
	KeyQ      Key = 24
	LeftCtrl  Key = 37
	KeyA      Key = 38
	LeftShift Key = 50
	LeftAlt   Key = 64
	Space     Key = 65
	CapsLock  Key = 66
	F9        Key = 75
	RightAlt  Key = 108
	Pause     Key = 127
	F13       Key = 191

	buttons    Key = 256
	LeftButton     = buttons + 1
	BackButton     = buttons + 8
)

// Hands press keys by their place, whatever the layout. Each call returns once the X server has acted on it.
type Hands struct {
	t    testing.TB
	x    *xgb.Conn
	root xproto.Window
	down map[Key]bool
}

// NewHands lets go of every key when the test ends.
func NewHands(t testing.TB) *Hands {
	x, err := xgb.NewConn()
	if err == nil {
		err = xtest.Init(x)
	}
	if err != nil {
		t.Fatal(err)
	}
	h := &Hands{t: t, x: x, root: xproto.Setup(x).DefaultScreen(x).Root, down: map[Key]bool{}}
	t.Cleanup(func() {
		for key := range h.down {
			h.Up(key)
		}
		x.Close()
	})
	return h
}

func (h *Hands) send(key Key, keyEvent, buttonEvent byte) {
	event := keyEvent
	if key > buttons {
		event = buttonEvent
	}
	if err := xtest.FakeInputChecked(h.x, event, byte(key), 0, 0, 0, 0, 0).Check(); err != nil {
		h.t.Fatal(err)
	}
}

// Down presses keys in order.
func (h *Hands) Down(keys ...Key) {
	for _, key := range keys {
		h.down[key] = true
		h.send(key, xproto.KeyPress, xproto.ButtonPress)
	}
}

// Up releases keys, the last one first.
func (h *Hands) Up(keys ...Key) {
	for _, key := range slices.Backward(keys) {
		delete(h.down, key)
		h.send(key, xproto.KeyRelease, xproto.ButtonRelease)
	}
}

// Chord presses keys together and releases them.
func (h *Hands) Chord(keys ...Key) {
	h.Down(keys...)
	h.Up(keys...)
}

// Tap presses keys one after another.
func (h *Hands) Tap(keys ...Key) {
	for _, key := range keys {
		h.Chord(key)
	}
}

// StopRepeats turns auto-repeat off until the test ends, so that a stall cannot type a letter twice.
func (h *Hands) StopRepeats() {
	set := func(mode uint32) {
		if err := xproto.ChangeKeyboardControlChecked(h.x, xproto.KbAutoRepeatMode, []uint32{mode}).Check(); err != nil {
			h.t.Fatal(err)
		}
	}
	set(xproto.AutoRepeatModeOff)
	h.t.Cleanup(func() { set(xproto.AutoRepeatModeOn) })
}

// CapitalsLocked reports whether Caps Lock is on.
func (h *Hands) CapitalsLocked() bool {
	pointer, err := xproto.QueryPointer(h.x, h.root).Reply()
	if err != nil {
		h.t.Fatal(err)
	}
	return pointer.Mask&xproto.ModMaskLock != 0
}
