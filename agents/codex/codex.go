// Package codex joins the threads that Codex's terminals have open, as a second client of the daemon they share.
// It never starts that daemon, and the only request of the daemon's that it answers is a multiple-choice question.
package codex

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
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
	// On macOS a watch opens all that a folder holds. In the user's home that would ask for their Desktop and Documents.
	if _, err := os.Stat(home); err != nil && runtime.GOOS == "darwin" {
		return
	}
	socket := filepath.Join(home, "app-server-control", "app-server-control.sock")
	for {
		conn, path, err := awaitDaemon(ctx, socket, notify)
		if err != nil {
			if ctx.Err() == nil {
				slog.Warn("cannot watch for Codex", "error", err)
			}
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
func awaitDaemon(ctx context.Context, socket string, notify func(error)) (*websocket.Conn, string, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, "", err
	}
	defer watcher.Close()
	for again := true; ; {
		if err := watchNearest(watcher, socket); err != nil {
			return nil, "", err
		}
		conn, path, err := dial(ctx, socket)
		if err == nil {
			return conn, path, nil
		}
		var retry <-chan time.Time
		if errors.Is(err, websocket.ErrBadHandshake) {
			notify(notices.AgentUnrecognised.Errorf("%s", agentName))
		} else if again && path != "" {
			retry = time.After(secondTry)
		}
		again = awaitChange(ctx, watcher, socket, retry)
		if ctx.Err() != nil {
			return nil, "", ctx.Err()
		}
	}
}

// watchNearest watches the deepest folder that exists on the way to the socket, and no other.
func watchNearest(watcher *fsnotify.Watcher, socket string) error {
	for _, old := range watcher.WatchList() {
		_ = watcher.Remove(old)
	}
	for missing, folder := "", filepath.Dir(socket); ; missing, folder = folder, filepath.Dir(folder) {
		err := watcher.Add(folder)
		if errors.Is(err, os.ErrNotExist) && folder != missing {
			continue
		}
		if _, stillMissing := os.Stat(missing); err == nil && stillMissing == nil {
			return watchNearest(watcher, socket) // it was made before the watch began
		}
		return err
	}
}

// awaitChange reports whether the wait ended with a change on the way to the socket.
func awaitChange(ctx context.Context, watcher *fsnotify.Watcher, socket string, retry <-chan time.Time) bool {
	for {
		select {
		case event := <-watcher.Events:
			if event.Name == socket || strings.HasPrefix(socket, event.Name+string(filepath.Separator)) {
				return true
			}
		case <-watcher.Errors: // events were lost
			return true
		case <-retry:
			return false
		case <-ctx.Done():
			return false
		}
	}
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
