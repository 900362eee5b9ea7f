package terminal

import (
	"context"
	"net"

	"earshot/internal/platform/win32/pipe"
)

const pipeName = "hooks"

func listenForHooks(string) (net.Listener, error) { return pipe.Listen(pipeName) }

func dialHub(string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), writeWait)
	defer cancel()
	return pipe.Dial(ctx, pipeName)
}
