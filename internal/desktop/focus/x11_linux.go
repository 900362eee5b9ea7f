package focus

import (
	"context"
	"os"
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

	active, clientList, pid xproto.Atom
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
	err = x11.InternAtoms(conn, map[string]*xproto.Atom{"_NET_ACTIVE_WINDOW": &w.active, "_NET_CLIENT_LIST": &w.clientList, "_NET_WM_PID": &w.pid})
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

func (w *xServer) Front() Front {
	conn := w.conn.Load()
	if conn == nil {
		return Front{}
	}
	numbers := func(window xproto.Window, property xproto.Atom) (values []uint32) {
		reply, err := xproto.GetProperty(conn, false, window, property, xproto.AtomAny, 0, maxWindows).Reply()
		if err != nil || reply == nil || reply.Format != 32 {
			return nil
		}
		for i := range reply.ValueLen {
			values = append(values, xgb.Get32(reply.Value[4*i:]))
		}
		return values
	}
	active := append(numbers(w.root, w.active), 0)[0]
	if w.underWayland && active != 0 {
		xproto.ChangeWindowAttributes(conn, xproto.Window(active), xproto.CwEventMask, []uint32{xproto.EventMaskFocusChange})
		if !hasKeyboard(conn, xproto.Window(active)) {
			return Front{}
		}
	}
	f := Front{Window: strconv.FormatUint(uint64(active), 10), Owners: map[int]bool{}}
	for _, window := range numbers(w.root, w.clientList) {
		for _, pid := range numbers(xproto.Window(window), w.pid) {
			f.Owners[int(pid)] = true
			if window == active {
				f.PID = int(pid)
			}
		}
	}
	if f.PID == 0 {
		return Front{}
	}
	return f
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
