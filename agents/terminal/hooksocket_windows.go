package terminal

import (
	"context"
	"net"

	"earshot/internal/platform/win32"
	"earshot/internal/platform/win32/pipe"
)

const pipeName = "hooks"

// privateFolder holds the hooks' marks.
func privateFolder() (string, error) { return win32.LocalFolder("hooks") }

func listenForHooks(string) (net.Listener, error) { return pipe.Listen(pipeName) }

func dialHub(string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), writeWait)
	defer cancel()
	return pipe.Dial(ctx, pipeName)
}
