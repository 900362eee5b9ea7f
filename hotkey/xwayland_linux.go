package hotkey

import (
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/platform/x11"
)

// isXwayland asks the server, for when the environment does not tell: a service may have been given DISPLAY alone.
// Before 23.1, which added the extension, only the names of its monitors give Xwayland away.
func isXwayland(conn *xgb.Conn, root xproto.Window) bool {
	if x11.UseExtension(conn, "XWAYLAND") {
		return true
	}
	if !x11.UseExtension(conn, "RANDR") {
		return false
	}
	monitors, err := randr.GetMonitors(conn, root, true).Reply()
	if err != nil || monitors == nil || len(monitors.Monitors) == 0 {
		return false
	}
	name, err := xproto.GetAtomName(conn, monitors.Monitors[0].Name).Reply()
	return err == nil && name != nil && strings.HasPrefix(name.Name, "XWAYLAND")
}
