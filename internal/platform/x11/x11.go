// Package x11 has the steps that every client of the X server takes: connecting, naming atoms and finding extensions.
package x11

import (
	"io"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Dial connects to the server that DISPLAY names, and returns its screen.
func Dial() (*xgb.Conn, *xproto.ScreenInfo, error) {
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, nil, err
	}
	// DISPLAY may name a screen that the server lacks, and xgb would panic on it.
	screens := xproto.Setup(conn).Roots
	conn.DefaultScreen = min(conn.DefaultScreen, len(screens)-1)
	return conn, &screens[conn.DefaultScreen], nil
}

// InternAtoms stores the atom of each name in the variable given for it.
func InternAtoms(conn *xgb.Conn, atoms map[string]*xproto.Atom) error {
	for name, atom := range atoms {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return err
		}
		if reply == nil { // xgb returns neither a reply nor an error once the connection has closed.
			return io.EOF
		}
		*atom = reply.Atom
	}
	return nil
}

// UseExtension reports whether the server has an extension, and lets conn send its requests.
// It replaces xgb's Init functions, which write to tables that every other connection is reading.
func UseExtension(conn *xgb.Conn, name string) bool {
	reply, err := xproto.QueryExtension(conn, uint16(len(name)), name).Reply()
	if err != nil || reply == nil || !reply.Present {
		return false
	}
	conn.Extensions[name] = reply.MajorOpcode
	return true
}
