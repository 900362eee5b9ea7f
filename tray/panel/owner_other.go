//go:build !linux

package panel

import "net"

// ownersOnly cannot tell who is connecting here, so the ticket alone admits a page.
func ownersOnly(listener net.Listener) net.Listener { return listener }
