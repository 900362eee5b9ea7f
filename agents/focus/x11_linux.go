package focus

import (
	"context"
	"log/slog"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const maxWindows = 4096

// windows follows the active X11 window.
type windows struct {
	conn atomic.Pointer[xgb.Conn] // nil without a display
	root xproto.Window

	active, clientList, pid xproto.Atom
}

// watchWindows calls moved whenever another window becomes active.
func watchWindows(ctx context.Context, moved func()) *windows {
	w := &windows{}
	if os.Getenv("DISPLAY") == "" {
		return w
	}
	go func() {
		if err := w.watch(ctx, moved); err != nil {
			slog.Warn("focus cannot follow the active window", "error", err)
		}
	}()
	return w
}

func (w *windows) watch(ctx context.Context, moved func()) error {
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
		if changed, ok := event.(xproto.PropertyNotifyEvent); ok && changed.Atom == w.active {
			moved()
		}
	}
	return nil
}

func (w *windows) front() front {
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
	f := front{window: strconv.FormatUint(uint64(active), 10), owners: map[int]bool{}}
	for _, window := range numbers(w.root, w.clientList) {
		for _, pid := range numbers(xproto.Window(window), w.pid) {
			if f.owners[int(pid)] = true; window == active {
				f.pid = int(pid)
			}
		}
	}
	if f.pid == 0 {
		return front{}
	}
	return f
}
