package focus

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	rig "earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { rig.Main(m, "tray", "audio", "keyring", "wm") }

// followFront returns a function that waits for a process to be in front. Like the tracker, it looks only when told to.
func followFront(t *testing.T) func(pid int) Front {
	var moved atomic.Bool
	system := Watch(t.Context(), func() { moved.Store(true) })
	return func(pid int) (f Front) {
		t.Helper()
		rig.Await(t, "the window in front", func() bool {
			if !moved.Swap(false) {
				return false
			}
			f = system.Front()
			return f.PID == pid
		})
		return f
	}
}

func TestSwaySaysWhichWindowIsInFront(t *testing.T) {
	sway := rig.StartSway(t)
	await := followFront(t)
	await(0)
	tiled := sway.Terminal("tiled", "cat").Process.Pid
	await(tiled)
	floating := sway.Terminal("floating", "cat").Process.Pid
	sway.Command("floating enable")
	await(floating)
	sway.Command("[app_id=tiled] focus")
	must.Equal(t, await(tiled).Owners, map[int]bool{tiled: true, floating: true})
}

// The X server stands in for an Xwayland whose active window stays when a native window takes the keyboard.
func TestAStaleXwaylandWindowIsNotInFront(t *testing.T) {
	t.Setenv("XDG_SESSION_TYPE", "wayland")
	const pid = 4242
	conn, err := xgb.NewConn()
	must.Code(t, err, "")
	defer conn.Close()
	window, err := xproto.NewWindowId(conn)
	must.Code(t, err, "")
	xproto.CreateWindow(conn, 0, window, xproto.Setup(conn).DefaultScreen(conn).Root, 0, 0, 9, 9, 0, xproto.WindowClassInputOutput, 0, 0, nil)
	xproto.MapWindow(conn, window)
	giveKeyboard := func(to xproto.Window) {
		must.Code(t, xproto.SetInputFocusChecked(conn, xproto.InputFocusNone, to, xproto.TimeCurrentTime).Check(), "")
	}
	giveKeyboard(window)
	id := fmt.Sprint(window)
	rig.Run(t, "xprop", "-id", id, "-f", "_NET_WM_PID", "32c", "-set", "_NET_WM_PID", fmt.Sprint(pid))
	for _, property := range []string{"_NET_CLIENT_LIST", "_NET_ACTIVE_WINDOW"} {
		rig.Run(t, "xprop", "-root", "-f", property, "32c", "-set", property, id)
	}

	await := followFront(t)
	await(pid)
	giveKeyboard(xproto.WindowNone)
	await(0)
	giveKeyboard(window)
	await(pid)
}
