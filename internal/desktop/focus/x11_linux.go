package focus

import (
	"context"
	"math"
	"net"
	"os"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/platform/x11"
)

const maxWindows = 4096

// xServer follows the active X11 window.
type xServer struct {
	// underWayland is true for Xwayland, which may go on naming a window that has lost the keyboard to a native one.
	underWayland bool

	conn atomic.Pointer[xgb.Conn] // nil without a display
	root xproto.Window

	active, clientList, stacking, pid, desktop, currentDesktop xproto.Atom
}

func (w *xServer) watch(ctx context.Context, moved func()) error {
	if os.Getenv("DISPLAY") == "" {
		return nil
	}
	conn, screen, err := x11.Dial()
	if err != nil {
		return err
	}
	w.root = screen.Root
	err = x11.InternAtoms(conn, map[string]*xproto.Atom{
		"_NET_ACTIVE_WINDOW": &w.active, "_NET_CLIENT_LIST": &w.clientList, "_NET_CLIENT_LIST_STACKING": &w.stacking,
		"_NET_WM_PID": &w.pid, "_NET_WM_DESKTOP": &w.desktop, "_NET_CURRENT_DESKTOP": &w.currentDesktop,
	})
	if err != nil {
		conn.Close()
		return err
	}
	xproto.ChangeWindowAttributes(conn, w.root, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	w.conn.Store(conn)
	defer w.conn.Store(nil)
	// The connection is left to end with the process: xgb panics if Close races with a request.
	moved()
	for ctx.Err() == nil {
		event, failure := conn.WaitForEvent()
		if event == nil && failure == nil {
			break
		}
		switch event := event.(type) {
		case xproto.PropertyNotifyEvent:
			if event.Atom == w.active {
				moved()
			}
		case xproto.FocusInEvent, xproto.FocusOutEvent:
			moved()
		}
	}
	return nil
}

// numbers reads a property that is a list of them.
func numbers(conn *xgb.Conn, window xproto.Window, property xproto.Atom) (values []uint32) {
	reply, err := xproto.GetProperty(conn, false, window, property, xproto.AtomAny, 0, maxWindows).Reply()
	if err != nil || reply == nil || reply.Format != 32 {
		return nil
	}
	for i := range reply.ValueLen {
		values = append(values, xgb.Get32(reply.Value[4*i:]))
	}
	return values
}

func (w *xServer) Front() Front {
	conn := w.conn.Load()
	if conn == nil {
		return Front{}
	}
	active := append(numbers(conn, w.root, w.active), 0)[0]
	if w.underWayland && active != 0 {
		xproto.ChangeWindowAttributes(conn, xproto.Window(active), xproto.CwEventMask, []uint32{xproto.EventMaskFocusChange})
		if !hasKeyboard(conn, xproto.Window(active)) {
			return Front{}
		}
	}
	windows := w.Windows()
	for _, window := range windows {
		if window.handle == uint64(active) {
			return Front{PID: window.PID, Window: window.ID, Owners: ownersOf(windows)}
		}
	}
	return Front{}
}

func (w *xServer) Windows() (windows []Window) {
	conn := w.conn.Load()
	if conn == nil {
		return nil
	}
	listed := numbers(conn, w.root, w.stacking)
	if listed == nil { // tiling window managers keep no such order
		listed = numbers(conn, w.root, w.clientList)
	}
	for _, id := range slices.Backward(listed) {
		for _, pid := range numbers(conn, xproto.Window(id), w.pid) {
			windows = append(windows, Window{PID: int(pid), ID: strconv.FormatUint(uint64(id), 10), handle: uint64(id)})
		}
	}
	return windows
}

func (w *xServer) Raise(window Window) error {
	conn, id := w.conn.Load(), xproto.Window(window.handle)
	if conn == nil {
		return net.ErrClosed
	}
	tellManager := func(about xproto.Window, kind xproto.Atom, value uint32) error {
		message := xproto.ClientMessageEvent{Format: 32, Window: about, Type: kind, Data: xproto.ClientMessageDataUnionData32New([]uint32{value, 0, 0, 0, 0})}
		return xproto.SendEventChecked(conn, false, w.root, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, string(message.Bytes())).Check()
	}
	// Some window managers would otherwise fetch the window from its workspace, or only mark it as urgent.
	const everyDesktop = math.MaxUint32
	if desktop := numbers(conn, id, w.desktop); len(desktop) == 1 && desktop[0] != everyDesktop && !slices.Equal(desktop, numbers(conn, w.root, w.currentDesktop)) {
		if err := tellManager(w.root, w.currentDesktop, desktop[0]); err != nil {
			return err
		}
	}
	const fromPager = 2 // the user's own wish, which is exempt from the rules against stealing focus
	return tellManager(id, w.active, fromPager)
}

// hasKeyboard reports whether the input focus is in a window or one of its descendants.
func hasKeyboard(conn *xgb.Conn, window xproto.Window) bool {
	focus, err := xproto.GetInputFocus(conn).Reply()
	if err != nil || focus == nil {
		return false
	}
	for inner := focus.Focus; inner != window; {
		tree, err := xproto.QueryTree(conn, inner).Reply()
		if err != nil || tree == nil { // The walk has passed the root, or no window has the focus.
			return false
		}
		inner = tree.Parent
	}
	return true
}
