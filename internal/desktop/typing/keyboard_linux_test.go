package typing

import (
	"encoding/binary"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/platform/x11"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

// sample has more characters that no layout has than there are keys to lend.
const sample = "Fix `a_b` (x<y) ~100%!\nПривет, Ёж;\tÉté ß € 😀 请把登录测试修好然后运行全部检查如果没有问题就提交代码并且告诉我结果还有哪些地方需要改进。"

// inbox is a file that gets every byte which a terminal is sent.
type inbox string

func newInbox(t *testing.T) (in inbox, command []string) {
	path := filepath.Join(t.TempDir(), "typed")
	return inbox(path), []string{"sh", "-c", `stty raw -echo; exec cat >"$0"`, path}
}

func (in inbox) awaitOpen(t *testing.T) {
	desktop.Await(t, "the terminal", func() bool { _, err := os.Stat(string(in)); return err == nil })
}

func (in inbox) text() string {
	text, _ := os.ReadFile(string(in))
	return string(text)
}

// expect waits for as much as is wanted, and compares.
func (in inbox) expect(t *testing.T, want string) {
	t.Helper()
	desktop.Await(t, "the text", func() bool { return len(in.text()) >= len(want) || !strings.HasPrefix(want, in.text()) })
	must.Equal(t, in.text(), want)
}

func xterm(t *testing.T) inbox {
	in, command := newInbox(t)
	desktop.Start(t, exec.Command("xterm", append([]string{"-T", string(in), "-e"}, command...)...))
	in.awaitOpen(t)
	in.activate(t)
	return in
}

func (in inbox) activate(t *testing.T) {
	desktop.Await(t, "the terminal to have the keyboard", func() bool {
		_ = exec.Command("wmctrl", "-F", "-a", string(in)).Run()
		name, _ := exec.Command("xdotool", "getwindowfocus", "getwindowname").Output()
		return strings.TrimSpace(string(name)) == string(in)
	})
}

func start(t *testing.T, text string) <-chan error {
	done := make(chan error, 1)
	go func() { done <- Type(t.Context(), text) }()
	return done
}

func TestX11UnderAnyLayout(t *testing.T) {
	conn, _, err := x11.Dial()
	must.Code(t, err, "")
	defer conn.Close()
	must.Equal(t, useXKB(conn), true)
	in, want := xterm(t), ""
	// As with a layout from xorg.conf, the keyboard that was used last has one that XTEST's lacks.
	layout, err := readKeymap(conn)
	must.Code(t, err, "")
	desktop.Run(t, "setxkbmap", "-device", strconv.Itoa(int(layout.device)), "fr")
	must.Code(t, Type(t.Context(), "azerty"), "")
	want += "azerty"
	in.expect(t, want)

	for _, c := range []struct {
		layouts string
		state   xkbState
	}{
		{"ru", xkbState{}}, {"us,ru", xkbState{xproto.ModMaskLock, 1}}, {"ru,ua,us", xkbState{0, 2}},
		{"fr", xkbState{xproto.ModMaskLock | xproto.ModMask2, 0}}, {"us", xkbState{}},
	} {
		desktop.Run(t, "setxkbmap", c.layouts)
		must.Code(t, xkbRequest(conn, xkbLatchLockState, false, coreKeyboard, [10]byte{0xff, c.state.locked, 1, byte(c.state.group)}).Check(), "")
		keys := func() []key {
			layout, err := readKeymap(conn)
			must.Code(t, err, "")
			return layout.keys
		}
		before := keys()

		must.Code(t, Type(t.Context(), sample), "")
		want += oneLine(sample)
		in.expect(t, want)
		state, err := readXKBState(conn)
		must.Code(t, err, "")
		must.Equal(t, state, c.state)
		must.Equal(t, keys(), before)
	}
}

// watchedKeyboard says when typing has had to wait.
type watchedKeyboard struct {
	keyboard
	waiting chan struct{}
}

func (w watchedKeyboard) held() (bool, error) {
	held, err := w.keyboard.held()
	if held {
		select {
		case w.waiting <- struct{}{}:
		default:
		}
	}
	return held, err
}

func TestX11WaitsForHeldKeysAndMenus(t *testing.T) {
	conn, screen, err := x11.Dial()
	must.Code(t, err, "")
	defer conn.Close()
	in := xterm(t)
	typeAfter := func(text string, release func()) {
		keys, err := openXTest()
		must.Code(t, err, "")
		watched, done := watchedKeyboard{keys, make(chan struct{})}, make(chan error, 1)
		go func() { done <- typeOn(t.Context(), watched, text) }()
		select {
		case <-watched.waiting:
		case err := <-done:
			t.Fatal("typing did not wait:", err)
		}
		release()
		must.Code(t, <-done, "")
	}
	desktop.Run(t, "xdotool", "keydown", "ctrl", "keydown", "alt")
	typeAfter("jam", func() { desktop.Run(t, "xdotool", "keyup", "alt", "keyup", "ctrl") })
	_, err = xproto.GrabKeyboard(conn, false, screen.Root, xproto.TimeCurrentTime, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply()
	must.Code(t, err, "")
	typeAfter(" jar", func() { xproto.UngrabKeyboard(conn, xproto.TimeCurrentTime) })
	in.expect(t, "jam jar")
}

// endless takes longer to type than any test waits.
var endless = strings.Repeat("word ", 10000)

func TestX11StopsWhenAnotherWindowComes(t *testing.T) {
	other, first := xterm(t), xterm(t)
	done := start(t, endless)
	desktop.Await(t, "the first words", func() bool { return first.text() != "" })
	other.activate(t)
	must.Code(t, <-done, notices.TypeCutShort)
}

func TestSway(t *testing.T) {
	sway := desktop.StartSway(t)
	must.Code(t, Type(t.Context(), "nowhere"), notices.TypeNotStarted)
	sway.Command("input * xkb_layout ru")
	in, command := newInbox(t)
	sway.Terminal("first", command...)
	in.awaitOpen(t)
	desktop.Run(t, "xdotool", "key", "Caps_Lock", "keydown", "ctrl")
	err := Type(t.Context(), sample)
	desktop.Run(t, "xdotool", "keyup", "ctrl", "key", "Caps_Lock", "key", "q")
	must.Code(t, err, "")
	want := oneLine(sample) + "й" // the user's own layout is back
	in.expect(t, want)

	done := start(t, endless)
	desktop.Await(t, "the first words", func() bool { return len(in.text()) > len(want) })
	sway.Terminal("second", "cat")
	must.Code(t, <-done, notices.TypeCutShort)
}

func TestDesktopsThatCannotTypeSayWhy(t *testing.T) {
	// A compositor that offers nothing: it answers the first round trip, whose callback has the id 3.
	socket := filepath.Join(t.TempDir(), "wayland")
	listener, err := net.Listen("unix", socket)
	must.Code(t, err, "")
	defer listener.Close()
	go func() {
		if client, err := listener.Accept(); err == nil {
			defer client.Close()
			_ = binary.Write(client, binary.NativeEndian, []uint32{3, 12 << 16, 0})
			_, _ = io.Copy(io.Discard, client)
		}
	}()
	t.Setenv("XDG_SESSION_TYPE", "wayland")
	t.Setenv("WAYLAND_DISPLAY", socket)
	err = Type(t.Context(), "text")
	must.Code(t, err, notices.TypeUnavailable)
	must.Contain(t, err.Error(), "no virtual keyboard")

	t.Setenv("XDG_SESSION_TYPE", "x11")
	t.Setenv("DISPLAY", "")
	must.Code(t, Type(t.Context(), "text"), notices.TypeUnavailable)
}
