package codex

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// pollEvery is how often we look for the daemon where we cannot watch for it.
const pollEvery = 2 * time.Second

// socketWatch waits for one change on the way to the daemon's socket.
type socketWatch struct {
	socket  string
	watcher *fsnotify.Watcher // nil if we must poll
}

// watchFor never watches on macOS, where a watch opens all that a folder holds. That fails on the link to the socket,
// and in the user's home it would ask for their Desktop and Documents.
func watchFor(socket string) socketWatch {
	if runtime.GOOS == "darwin" {
		return socketWatch{}
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return socketWatch{}
	}
	if watchNearest(watcher, socket) != nil {
		_ = watcher.Close()
		return socketWatch{}
	}
	return socketWatch{socket, watcher}
}

// watchNearest watches the deepest folder that exists on the way to the socket.
func watchNearest(watcher *fsnotify.Watcher, socket string) error {
	for missing, folder := "", filepath.Dir(socket); ; missing, folder = folder, filepath.Dir(folder) {
		err := watcher.Add(folder)
		if errors.Is(err, os.ErrNotExist) && folder != missing {
			continue
		}
		if _, stillMissing := os.Stat(missing); err == nil && stillMissing == nil { // it was made before the watch began
			_ = watcher.Remove(folder)
			return watchNearest(watcher, socket)
		}
		return err
	}
}

// await reports whether the wait ended with a change, and not with a timer or ctx.
func (w socketWatch) await(ctx context.Context, retry <-chan time.Time) bool {
	var events <-chan fsnotify.Event
	var lost <-chan error
	if w.watcher == nil {
		retry = time.After(pollEvery)
	} else {
		events, lost = w.watcher.Events, w.watcher.Errors
	}
	for {
		select {
		case event := <-events:
			if event.Name == w.socket || strings.HasPrefix(w.socket, event.Name+string(filepath.Separator)) {
				return true
			}
		case <-lost:
			return true
		case <-retry:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

func (w socketWatch) close() {
	if w.watcher != nil {
		_ = w.watcher.Close()
	}
}
