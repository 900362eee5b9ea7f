// Package quartz follows lone modifiers, Caps Lock and mouse buttons on macOS. It belongs to the main thread.
// Only the files that end in _darwin.go call macOS.
package quartz

// Listener hears of one key. Set may repeat itself.
type Listener struct {
	Set           func(down bool)
	Chord, Escape func()
}

// eventType is a CGEventType.
type eventType uint32

const (
	leftMouseDown  eventType = 1
	rightMouseDown eventType = 3
	keyDown        eventType = 10
	flagsChanged   eventType = 12
	scrollWheel    eventType = 22
	otherMouseDown eventType = 25
	otherMouseUp   eventType = 26
	// These say that macOS has turned the tap off.
	tapTimedOut, tapInterrupted eventType = 0xfffffffe, 0xffffffff
)

// event is what is read of a CGEvent.
type event struct {
	kind        eventType
	flags       uint64
	key, button int64
	// gliding is a scroll that goes on after the fingers have left the trackpad.
	gliding bool
	// hidden is true while macOS keeps typing from every tap: at the lock screen and in password fields.
	hidden bool
}

const escapeKey = 0x35

// sideFlags are the bits that tell left from right, from IOLLEvent.h.
var sideFlags = map[string]uint64{
	"leftctrl": 0x1, "leftshift": 0x2, "rightshift": 0x4, "leftsuper": 0x8, "rightsuper": 0x10,
	"leftalt": 0x20, "rightalt": 0x40, "rightctrl": 0x2000,
}

const allSideFlags = 0x207f

// modifierTap reads events for a lone modifier, and swallows none.
type modifierTap struct {
	Listener
	flag uint64
}

func (m modifierTap) handle(e event) (swallowed bool) {
	down := e.flags&m.flag != 0
	switch {
	case e.kind == tapTimedOut, e.kind == tapInterrupted, !down:
		m.Set(false)
	case e.kind == flagsChanged && e.flags&allSideFlags == m.flag && e.key == modifierKeys[m.flag]:
		m.Set(!e.hidden) // a chord could not be told from a hold
	case e.kind == keyDown && e.key == escapeKey:
		m.Escape()
	case !e.gliding:
		m.Chord()
	}
	return false
}

// modifierKeys gives the key code that goes with each of sideFlags.
var modifierKeys = map[uint64]int64{0x1: 0x3b, 0x2: 0x38, 0x4: 0x3c, 0x8: 0x37, 0x10: 0x36, 0x20: 0x3a, 0x40: 0x3d, 0x2000: 0x3e}

// buttonTap reads events for a mouse button, and swallows its own.
type buttonTap struct {
	Listener
	number int // from 1
}

func (b buttonTap) handle(e event) (swallowed bool) {
	switch {
	case e.kind == tapTimedOut, e.kind == tapInterrupted:
		b.Set(false)
	case e.button == int64(b.number-1):
		b.Set(e.kind == otherMouseDown)
		return true
	}
	return false
}
