package terminal

import (
	"context"
	"fmt"
	"io"
	"time"

	"earshot/agents/link"
)

// trayPause is how often a relay looks for a tray.
const trayPause = time.Second

// Relay carries the link's lines between a mod, which has no sockets, and one tray. Once there is a tray, it first
// tells the mod which process to name in its greeting. It returns when the mod or that tray has gone.
func Relay(dial link.Dial, fromMod io.Reader, toMod io.Writer) {
	process, found := caller()
	if !found {
		return
	}
	ctx, end := context.WithCancel(context.Background())
	defer end()
	toTray, pipe := io.Pipe()
	go func() {
		defer end()
		_, _ = io.Copy(pipe, fromMod) // read from the start, to see the mod go while there is no tray
	}()
	stream := awaitTray(ctx, dial)
	if stream == nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = stream.Close() })
	go func() { _, _ = io.Copy(stream, toTray) }()
	_, _ = fmt.Fprintf(toMod, "{\"process\":%d}\n", process.PID)
	_, _ = io.Copy(toMod, stream)
}

// awaitTray returns nil if ctx ends first.
func awaitTray(ctx context.Context, dial link.Dial) io.ReadWriteCloser {
	for {
		if stream, err := dial(ctx); err == nil {
			return stream
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(trayPause):
		}
	}
}
