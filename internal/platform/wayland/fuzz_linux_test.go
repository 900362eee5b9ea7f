package wayland

import (
	"net"
	"os"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"earshot/test/testkit/must"
)

// globalsAfter dispatches what a compositor writes in these pieces.
func globalsAfter(t *testing.T, pieces ...[]byte) []Global {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	must.Equal(t, err, nil)
	ours, compositor := os.NewFile(uintptr(pair[0]), ""), os.NewFile(uintptr(pair[1]), "")
	defer ours.Close()
	defer compositor.Close()
	socket, err := net.FileConn(ours)
	must.Equal(t, err, nil)
	c := &Conn{socket: socket.(*net.UnixConn)}
	defer c.Close()
	c.handlers = map[Object]func(*Event){display: c.onDisplay, registry: c.onRegistry}
	for _, piece := range pieces {
		_, _ = compositor.Write(piece)
		if len(piece) > 0 && c.Dispatch() != nil {
			break
		}
	}
	return c.Globals
}

func FuzzEventsMayBeCutAnywhere(f *testing.F) {
	f.Add(slices.Concat(message(registry, registryGlobal, 7, "wl_output", 4), message(registry, registryGlobal, 8, "wl_seat", 9),
		message(registry, registryRemove, 7), message(display, displayDeleteID, 3), message(display, displayError, 2, 1, "no")), uint8(11))
	f.Fuzz(func(t *testing.T, events []byte, cut uint8) {
		events = events[:min(len(events), readSize)]
		at := min(int(cut), len(events))
		must.Equal(t, globalsAfter(t, events[:at], events[at:]), globalsAfter(t, events))
	})
}
