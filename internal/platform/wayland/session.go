// Package wayland speaks as much of the Wayland wire protocol as the overlay, the clipboard and typing need.
// Callers name the opcodes of the interfaces that they use.
package wayland

import "os"

// Session reports whether the environment is that of a Wayland desktop.
func Session() bool {
	kind := os.Getenv("XDG_SESSION_TYPE")
	return kind == "wayland" || kind != "x11" && os.Getenv("WAYLAND_DISPLAY") != ""
}
