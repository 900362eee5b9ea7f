//go:build unix

package terminal

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"earshot/internal/i18n"
	"earshot/internal/rundir"
)

// privateFolder holds the hooks' socket and marks. Hooks have a socket of their own because the control socket
// makes a client wait for its reply, which a hung tray never gives.
func privateFolder() (string, error) {
	folder := filepath.Join(os.TempDir(), fmt.Sprintf("earshot-hooks-%d", os.Geteuid()))
	for _, runtime := range []string{os.Getenv("XDG_RUNTIME_DIR"), rundir.Usual()} {
		if info, err := os.Stat(runtime); err == nil && info.IsDir() && filepath.IsAbs(runtime) {
			folder = filepath.Join(runtime, "earshot", "hooks")
			break
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() || info.Mode().Perm() != 0o700 || !ours(info) {
		return "", i18n.Reasonf("%s is not a folder of yours with mode 700", folder)
	}
	return folder, nil
}

func socketIn(folder string) string { return filepath.Join(folder, "sock") }

func ours(info os.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }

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
