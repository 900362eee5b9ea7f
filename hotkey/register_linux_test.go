package hotkey

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"go.uber.org/goleak"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring", "wm") }

// board registers keys and collects their changes.
type board struct {
	*testing.T
	changes chan string
}

const (
	talk     = "ctrl+alt+space"
	talkDown = talk + " true"
	talkUp   = talk + " false"
)

var eventNames = map[Event]string{Down: "true", Up: "false", ModifierDown: "maybe", Chord: "chord", Escape: "escape", Lost: "lost"}

func newBoard(t *testing.T) board {
	b := board{t, make(chan string, 1000)}
	t.Cleanup(func() { goleak.VerifyNone(t) })
	b.take("pause")
	t.Cleanup(func() { // a last key flushes out any change too many
		b.keys("key Pause")
		b.want("pause true", "pause false")
	})
	return b
}

func (b board) try(text string) (*Key, error) {
	combo, err := Parse(text)
	if err != nil {
		b.Fatal(err)
	}
	return Register(combo, func(event Event) { b.changes <- text + " " + eventNames[event] })
}

func (b board) take(text string) *Key {
	key, err := b.try(text)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(key.Close)
	return key
}

func (b board) keys(script string) { desktop.Run(b, "xdotool", strings.Fields(script)...) }

func (b board) want(changes ...string) {
	b.Helper()
	for _, want := range changes {
		select {
		case got := <-b.changes:
			if got != want {
				b.Fatalf("got %q, want %q", got, want)
			}
		case <-time.After(desktop.Patience):
			b.Fatalf("no %q", want)
		}
	}
}

func TestAHoldIsOneDownAndOneUp(t *testing.T) {
	for name, script := range map[string]string{
		"auto-repeat":        "keydown ctrl+alt+space sleep 1.2 keyup space keyup alt keyup ctrl",
		"modifiers up first": "keydown ctrl+alt+space keyup ctrl keyup alt sleep 0.9 keyup space",
		"another key":        "keydown ctrl+alt+space key x keyup space keyup alt keyup ctrl",
		"num lock":           "key Num_Lock key ctrl+alt+space key Num_Lock",
		"both locks":         "key Num_Lock key Caps_Lock key ctrl+alt+space key Num_Lock key Caps_Lock",
		"other chords":       "key ctrl+space key ctrl+alt+shift+space key space key ctrl+alt+space",
	} {
		t.Run(name, func(t *testing.T) {
			b := newBoard(t)
			b.take(talk)
			b.keys(script)
			b.want(talkDown, talkUp)
		})
	}
}

func TestReleasingModifiersDoesNotEndTheHold(t *testing.T) {
	b := newBoard(t)
	b.take(talk)
	b.keys("keydown ctrl+alt+space keyup ctrl keyup alt sleep 0.2 key Pause")
	b.want(talkDown, "pause true", "pause false")
	b.keys("keyup space")
	b.want(talkUp)
}

func TestQuickTapsStaySeparate(t *testing.T) {
	b := newBoard(t)
	b.take("alt+super+enter")
	b.keys("keydown alt+super key --delay 12 Return Return Return keyup alt+super")
	for range 3 {
		b.want("alt+super+enter true", "alt+super+enter false")
	}
}

// The grab ends with the first key, so X sends the second one's release to another window.
func TestALostKeyUpIsNoticed(t *testing.T) {
	b := newBoard(t)
	b.take(talk)
	b.take("ctrl+alt+c")
	b.keys("keydown ctrl+alt+c keydown space")
	b.want("ctrl+alt+c true", talkDown)
	b.keys("keyup c keyup alt keyup ctrl")
	b.want("ctrl+alt+c false")
	b.keys("keyup space")
	b.want(talkUp)
	mu.Lock()
	defer mu.Unlock()
	if shared.poll.Stop() {
		t.Error("still polling with no key held")
	}
}

func TestCloseEndsTheHoldAndFreesTheKey(t *testing.T) {
	b := newBoard(t)
	key := b.take(talk)
	b.keys("keydown ctrl+alt+space")
	b.want(talkDown)
	key.Close()
	b.want(talkUp)
	b.keys("keyup space keyup alt keyup ctrl key ctrl+alt+space")
	b.take(talk)
}

// useLayout returns once the hotkeys have read the new layout.
func (b board) useLayout(arguments string) {
	b.keys("key shift") // the first synthetic key brings its own layout along
	b.Cleanup(func() { desktop.Run(b, "setxkbmap", "us", "-option", "") })
	desktop.Run(b, "setxkbmap", append([]string{"-option", ""}, strings.Fields(arguments)...)...)
	b.awaitLayout()
}

func (b board) awaitLayout() {
	desktop.Await(b, "the new layout", func() bool {
		mu.Lock()
		defer mu.Unlock()
		now, err := readLayout(shared.conn, shared.xkb)
		return err == nil && reflect.DeepEqual(now.Keymap, shared.layout.Keymap)
	})
}

func TestTheKeyFollowsTheLayout(t *testing.T) {
	const usQ, usA = desktop.KeyQ, desktop.KeyA // French keyboards swap them
	b, hands := newBoard(t), desktop.NewHands(t)
	b.take("ctrl+q")
	onlyAt := func(place, other desktop.Key) {
		t.Helper()
		hands.Chord(desktop.LeftCtrl, other)
		hands.Tap(desktop.Pause)
		hands.Chord(desktop.LeftCtrl, place)
		b.want("pause true", "pause false", "ctrl+q true", "ctrl+q false")
	}
	b.useLayout("fr")
	onlyAt(usA, usQ)
	b.useLayout("ru")
	onlyAt(usQ, usA)
	b.useLayout("ru,ua,fr")
	onlyAt(usA, usQ)

	b.useLayout("us,fr -option grp:caps_toggle")
	onlyAt(usQ, usA)
	hands.Tap(desktop.CapsLock)
	b.awaitLayout()
	onlyAt(usA, usQ)
	hands.Tap(desktop.CapsLock)
	b.awaitLayout()
	onlyAt(usQ, usA)
}

func TestAKeyThatCannotFireIsNotClaimed(t *testing.T) {
	b := newBoard(t)
	b.take(talk)
	b.useLayout("us,ru -option grp:ctrl_alt_toggle")
	b.want(talk + " lost")
	_, err := b.try(talk)
	must.Contain(t, fmt.Sprint(err), "switch between keyboard layouts")
	b.take("ctrl+shift+space")

	b.useLayout("us,ru -option grp:toggle,ctrl:nocaps")
	_, err = b.try("right alt")
	must.Contain(t, fmt.Sprint(err), "switch between keyboard layouts")
	_, err = b.try("caps lock")
	must.Contain(t, fmt.Sprint(err), "has no capslock key")
}

func TestALoneModifier(t *testing.T) {
	const maybe, chord, up = "altgr maybe", "altgr chord", "altgr false"
	b, hands := newBoard(t), desktop.NewHands(t)
	b.take("altgr")
	for _, layout := range []string{"us", "de"} {
		b.useLayout(layout)
		hands.Tap(desktop.LeftAlt)
		hands.Tap(desktop.RightAlt)
		b.want(maybe, up)
		hands.Chord(desktop.RightAlt, desktop.KeyQ)
		b.want(maybe, chord, up)
		hands.Chord(desktop.RightAlt, desktop.Escape)
		b.want(maybe, "altgr escape", up)
		hands.Chord(desktop.RightAlt, desktop.LeftButton)
		b.want(maybe, chord, up)
	}
	for _, first := range []desktop.Key{desktop.LeftShift, desktop.LeftButton} {
		hands.Down(first, desktop.RightAlt)
		b.want(maybe, chord)
		hands.Up(first, desktop.RightAlt)
		b.want(up)
	}
}

// A screen locker grabs the keyboard, and so does a window manager for Alt+Tab.
func TestALoneModifierIsDeafUnderAnotherProgramsGrab(t *testing.T) {
	b, hands := newBoard(t), desktop.NewHands(t)
	b.take("rightalt")
	locker, err := xgb.NewConn()
	must.Equal(t, err, nil)
	defer locker.Close()
	hands.Down(desktop.RightAlt)
	b.want("rightalt maybe")
	_, err = xproto.GrabKeyboard(locker, false, xproto.Setup(locker).DefaultScreen(locker).Root, 0, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply()
	must.Equal(t, err, nil)
	hands.Up(desktop.RightAlt)
	b.want("rightalt false")
	hands.Tap(desktop.RightAlt)
	must.Equal(t, xproto.UngrabKeyboardChecked(locker, 0).Check(), nil)
	hands.Chord(desktop.RightAlt, desktop.KeyQ)
	b.want("rightalt maybe", "rightalt chord", "rightalt false")
}

func TestCapsLockButtonsAndPedals(t *testing.T) {
	b, hands := newBoard(t), desktop.NewHands(t)
	for name, key := range map[string]desktop.Key{"capslock": desktop.CapsLock, "mouse4": desktop.BackButton, "f13": desktop.F13, "f24": desktop.F13 + 11} {
		b.take(name)
		hands.Down(key)
		b.want(name + " true")
		hands.Up(key)
		b.want(name + " false")
		must.Equal(t, hands.CapitalsLocked(), false)
	}
	for _, locked := range []bool{true, false} {
		hands.Chord(desktop.LeftShift, desktop.CapsLock)
		must.Equal(t, hands.CapitalsLocked(), locked)
	}
}

func TestEscapeIsOursOnlyWhileItIsCaught(t *testing.T) {
	b, hands := newBoard(t), desktop.NewHands(t)
	b.take(talk)
	key, err := CatchEscape(func() { b.changes <- "escape" })
	must.Code(t, err, "")
	hands.Chord(desktop.LeftCtrl, desktop.LeftAlt, desktop.Space, desktop.Escape)
	b.want(talkDown, "escape", talkUp)
	hands.Tap(desktop.Escape)
	b.want("escape")
	key.Close()
	hands.Tap(desktop.Escape)
}

func TestATakenKeyIsNamed(t *testing.T) {
	const f9 = 75
	b := newBoard(t)
	other, err := xgb.NewConn()
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	// Only the NumLock variant is taken, so the earlier ones must be given back.
	grab := func(state uint16) error {
		return xproto.GrabKeyChecked(other, false, xproto.Setup(other).DefaultScreen(other).Root, state, f9, xproto.GrabModeAsync, xproto.GrabModeAsync).Check()
	}
	if err := grab(xproto.ModMask4 | xproto.ModMask2); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"super+f9", "pause"} {
		if _, err := b.try(text); notices.CodeOf(err) != notices.HotkeyTaken || !strings.Contains(err.Error(), text) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	if err := grab(xproto.ModMask4); err != nil {
		t.Errorf("a failed registration kept a grab: %v", err)
	}
}

func TestWithoutX11TheErrorPointsToTheCommand(t *testing.T) {
	for variable, value := range map[string]string{"DISPLAY": "", "XDG_SESSION_TYPE": "wayland"} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv(variable, value)
			_, err := board{T: t}.try(talk)
			if notices.CodeOf(err) != notices.HotkeyUnavailable || !strings.Contains(err.Error(), "earshot talk") {
				t.Errorf("got %v", err)
			}
		})
	}
}
