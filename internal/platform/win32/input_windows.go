package win32

import "unsafe"

var sendInput = User32.NewProc("SendInput")

// Input is an INPUT as 64-bit Windows lays it out for a key. The zero value is a mouse event that does nothing.
type Input struct {
	kind    uint32
	_       uint32
	_, unit uint16
	flags   uint32
	_       [24]byte
}

// UnicodeKey presses and releases a key that types one UTF-16 unit.
func UnicodeKey(unit uint16) []Input {
	const keyboard, keyUp, unicode = 1, 2, 4
	return []Input{{kind: keyboard, unit: unit, flags: unicode}, {kind: keyboard, unit: unit, flags: unicode | keyUp}}
}

// SendInput puts events into the desktop's input, with none of the user's between them.
func SendInput(inputs ...Input) error {
	sent, _, err := sendInput.Call(uintptr(len(inputs)), uintptr(unsafe.Pointer(&inputs[0])), unsafe.Sizeof(inputs[0]))
	if int(sent) != len(inputs) {
		return err
	}
	return nil
}
