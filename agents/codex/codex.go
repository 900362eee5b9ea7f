// Package codex joins the threads that Codex's terminals have open, as a second client of the daemon they share.
// It never starts that daemon, and the only request of the daemon's that it answers is a question.
package codex

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/gorilla/websocket"

	"earshot/agents"
	"earshot/internal/notices"
)

const (
	ioWait     = 10 * time.Second
	maxMessage = 64 << 20 // bytes; a finished item may hold an image or a long output
	// secondTry covers a daemon whose socket exists a moment before it listens.
	secondTry = 500 * time.Millisecond
)

// Home is Codex's own folder.
func Home() string {
	home, _ := os.UserHomeDir()
	folder, _ := filepath.Abs(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")))
	return folder
}

// Follow joins the daemon in home whenever it runs, until ctx ends. attach and notify must not block.
func Follow(ctx context.Context, home string, attach func(agents.Session), notify func(error)) {
	socket := filepath.Join(home, "app-server-control", "app-server-control.sock")
	for {
		conn, path, err := awaitDaemon(ctx, socket, notify)
		if err != nil {
			return
		}
		serve(ctx, conn, path, attach, notify)
		select {
		case <-ctx.Done():
		case <-time.After(secondTry): // a daemon that hangs up at once must not keep us busy
		}
	}
}

// awaitDaemon sleeps until the socket answers, and returns the connection with the path that the socket links to.
// Its only error is the end of ctx.
func awaitDaemon(ctx context.Context, socket string, notify func(error)) (*websocket.Conn, string, error) {
	for again, told := true, false; ctx.Err() == nil; {
		watcher := watchFor(socket) // before the dial, so that no change falls between them
		conn, path, err := dial(ctx, socket)
		if err == nil {
			watcher.close()
			return conn, path, nil
		}
		var retry <-chan time.Time
		unrecognised := errors.Is(err, websocket.ErrBadHandshake)
		if unrecognised && !told {
			notify(notices.AgentUnrecognised.Errorf("%s", agentName))
		} else if !unrecognised && again && path != "" {
			retry = time.After(secondTry)
		}
		told = unrecognised
		again = watcher.await(ctx, retry)
		watcher.close()
	}
	return nil, "", ctx.Err()
}

// dial follows the link itself, because a long home does not fit in a socket's address.
func dial(ctx context.Context, socket string) (conn *websocket.Conn, path string, err error) {
	path, err = filepath.EvalSymlinks(socket)
	if err != nil {
		return nil, "", err
	}
	dialer := websocket.Dialer{HandshakeTimeout: ioWait, NetDialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		// The link outlives a restart of the machine, and points into the shared temporary folder.
		if !ours(path) {
			return nil, os.ErrPermission
		}
		return new(net.Dialer).DialContext(ctx, "unix", path)
	}}
	conn, _, err = dialer.DialContext(ctx, "ws://localhost/", nil) //nolint:bodyclose // the dialer closes it
	return conn, path, err
}
