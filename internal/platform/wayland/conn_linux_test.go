package wayland

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"earshot/test/testkit/must"
)

// callback is the id of Dial's round trip.
const callback Object = 3

func message(from Object, opcode uint16, args ...any) []byte {
	encoded, _ := encode(from, opcode, args)
	return encoded
}

// dial meets a compositor that sends events a byte at a time, and then calls after.
func dial(ctx context.Context, t *testing.T, after func(), events ...[]byte) (*Conn, error) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("WAYLAND_DISPLAY", "w")
	listener, err := net.Listen("unix", filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "w"))
	must.Code(t, err, "")
	defer listener.Close()
	go func() {
		if client, err := listener.Accept(); err == nil {
			defer client.Close()
			for piece := range slices.Chunk(slices.Concat(events...), 1) {
				_, _ = client.Write(piece)
			}
			after()
			_, _ = io.Copy(io.Discard, client)
		}
	}()
	return Dial(ctx)
}

func TestGlobalsComeAndGo(t *testing.T) {
	conn, err := dial(t.Context(), t, func() {},
		message(registry, registryGlobal, 7, "wl_output", 4), message(registry, registryGlobal, 8, "wl_seat", 9),
		message(99, 0, "for an object that is gone"), message(registry, registryRemove, 7), message(callback, 0, 0))
	must.Code(t, err, "")
	defer conn.Close()
	must.Equal(t, conn.Globals, []Global{{8, "wl_seat", 9}})
}

func TestBadCompositors(t *testing.T) {
	for cause, event := range map[string][]byte{
		"code 3: no such thing": message(display, displayError, registry, 3, "no such thing"),
		"malformed":             make([]byte, headerSize),
	} {
		_, err := dial(t.Context(), t, func() {}, event)
		must.Contain(t, fmt.Sprint(err), cause)
	}
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	_, err := dial(ctx, t, giveUp)
	must.Equal(t, errors.Is(err, net.ErrClosed), true)
}
