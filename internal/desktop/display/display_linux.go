// Package display tells when the user's graphical session is over.
package display

import (
	"context"

	"earshot/internal/platform/wayland"
	"earshot/internal/platform/x11"
)

// Watch calls gone if the X server or the compositor that is there now goes away. Xwayland does not count,
// since it comes and goes within a session. The connection ends with the process.
func Watch(ctx context.Context, gone func()) {
	if wayland.Session() {
		conn, err := wayland.Dial(ctx)
		if err != nil {
			return
		}
		for err == nil {
			err = conn.Dispatch()
		}
		gone()
		return
	}
	conn, _, err := x11.Dial()
	if err != nil {
		return
	}
	for {
		if event, failure := conn.WaitForEvent(); event == nil && failure == nil {
			gone()
			return
		}
	}
}
