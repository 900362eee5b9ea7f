package focus

import (
	"context"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const maxWindows = 4096

// x11 follows the active X11 window.
type x11 struct {
	// underWayland is true for Xwayland, which may go on naming a window that has lost the keyboard to a native one.
	underWayland bool

	conn atomic.Pointer[xgb.Conn] // nil without a display
	root xproto.Window

	active, clientList, pid xproto.Atom
}

func (w *x11) watch(ctx context.Context, moved func()) error {
	if os.Getenv("DISPLAY") == "" {
		return nil
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return err
	}
	w.root = xproto.Setup(conn).DefaultScreen(conn).Root
	for name, atom := range map[string]*xproto.Atom{"_NET_ACTIVE_WINDOW": &w.active, "_NET_CLIENT_LIST": &w.clientList, "_NET_WM_PID": &w.pid} {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			conn.Close()
			return err
		}
		*atom = reply.Atom
	}
	xproto.ChangeWindowAttributes(conn, w.root, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	w.conn.Store(conn)
	defer w.conn.Store(nil)
	// The connection is left to end with the process: xgb panics on a request that meets its Close.
	for moved(); ctx.Err() == nil; {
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

func (w *x11) front() front {
	conn := w.conn.Load()
	if conn == nil {
		return front{}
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
			return front{}
		}
	}
	f := front{window: strconv.FormatUint(uint64(active), 10), owners: map[int]bool{}}
	for _, window := range numbers(w.root, w.clientList) {
		for _, pid := range numbers(xproto.Window(window), w.pid) {
			f.owners[int(pid)] = true
			if window == active {
				f.pid = int(pid)
			}
		}
	}
	if f.pid == 0 {
		return front{}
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
		if err != nil || tree == nil { // as for no window, which is the root's parent too
			return false
		}
		inner = tree.Parent
	}
	return true
}
