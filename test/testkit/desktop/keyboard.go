package desktop

import (
	"testing"
	"time"
)

// FunctionKey is the hotkey that Keyboard presses.
const FunctionKey = "f9"

// Keyboard returns a function that presses or releases FunctionKey at the X server, and says when it did.
// It is for measurements, in which starting xdotool would take longer than what is measured.
func Keyboard(t testing.TB) func(down bool) time.Time {
	hands := NewHands(t)
	return func(down bool) time.Time {
		now := time.Now()
		if down {
			hands.Down(F9)
		} else {
			hands.Up(F9)
		}
		return now
	}
}
