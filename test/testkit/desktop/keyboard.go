package desktop

import (
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// FunctionKey is the hotkey that Keyboard presses.
const FunctionKey = "f9"

// Keyboard returns a function that presses or releases FunctionKey at the X server, and says when it did.
// It is for measurements, in which starting xdotool would take longer than what is measured.
func Keyboard(t testing.TB) func(down bool) time.Time {
	const keycode = 75
	x, err := xgb.NewConn()
	if err == nil {
		t.Cleanup(x.Close)
		err = xtest.Init(x)
	}
	if err != nil {
		t.Fatal(err)
	}
	return func(down bool) time.Time {
		event, now := byte(xproto.KeyRelease), time.Now()
		if down {
			event = xproto.KeyPress
		}
		if err := xtest.FakeInputChecked(x, event, keycode, 0, 0, 0, 0, 0).Check(); err != nil {
			t.Fatal(err)
		}
		return now
	}
}
