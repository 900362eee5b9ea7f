package codex

import (
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/test/testkit/must"
)

func TestTheDaemonIsFoundWhereTheWatchFails(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "c")
	socket := filepath.Join(folder, "s")
	must.Equal(t, os.Symlink(folder, folder), nil) // a loop, which cannot be watched
	must.Equal(t, watchFor(socket).watcher, nil)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	found := make(chan error, 1)
	go func() {
		conn, _, err := awaitDaemon(ctx, socket, func(error) {})
		if err == nil {
			err = conn.Close()
		}
		found <- err
	}()
	time.Sleep(100 * time.Millisecond) // so that the first dial most likely fails
	must.Equal(t, os.Remove(folder), nil)
	must.Equal(t, os.Mkdir(folder, 0o700), nil)
	listener, err := net.Listen("unix", socket)
	must.Equal(t, err, nil)
	defer listener.Close()
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = new(websocket.Upgrader).Upgrade(w, r, nil)
		}))
	}()
	must.Equal(t, <-found, nil)
}
