package hotkey

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"go.uber.org/goleak"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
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
	return Register(combo, func(down bool) { b.changes <- fmt.Sprint(text, " ", down) })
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

func TestTheKeyFollowsTheLayout(t *testing.T) {
	const usQ, usA = 24, 38 // French keyboards swap them
	b := newBoard(t)
	b.keys("key shift") // the first synthetic key brings its own layout along
	b.take("ctrl+q")
	desktop.Run(t, "setxkbmap", "fr")
	defer desktop.Run(t, "setxkbmap", "us")
	desktop.Await(t, "the new layout", func() bool {
		mu.Lock()
		defer mu.Unlock()
		return shared.grabs[1].chords[0].code == usA
	})
	b.keys(fmt.Sprintf("keydown ctrl key %d key %d keyup ctrl", usQ, usA))
	b.want("ctrl+q true", "ctrl+q false")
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
