//go:build unix

package terminal

import (
	"net"
	"os"
	"path/filepath"
)

// socketIn names the hooks' socket. They have their own because the control socket makes a client wait
// for its reply, which a hung tray never gives.
func socketIn(folder string) string { return filepath.Join(folder, "sock") }

func listenForHooks(folder string) (net.Listener, error) {
	_ = os.Remove(socketIn(folder))
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socketIn(folder)})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // by then it may be the next tray's
	return listener, nil
}

func dialHub(folder string) (net.Conn, error) {
	return net.DialTimeout("unix", socketIn(folder), writeWait)
}
