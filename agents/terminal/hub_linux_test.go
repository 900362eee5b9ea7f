package terminal

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fsnotify/fsnotify"

	"earshot/agents/internal/proc"
	"earshot/test/testkit/must"
)

func TestAFullHubTakesNoSession(t *testing.T) {
	h := NewHub(Config{Agents: []Agent{&puppet{}}})
	for i := range maxSessions {
		h.sessions[-i] = &session{}
	}
	self, _ := proc.Find(os.Getpid())
	must.Equal(t, h.session(t.Context(), message{Agent: "Puppet", PID: self.PID, Start: self.Start}), nil)
}

func TestAFolderIsWatchedOnlyWhileASessionNeedsIt(t *testing.T) {
	watcher, err := fsnotify.NewWatcher()
	must.Equal(t, err, nil)
	defer watcher.Close()
	h, needed := NewHub(Config{}), t.TempDir()
	h.journals, h.sessions[1] = watcher, &session{journal: filepath.Join(needed, "a.json")}
	h.watch(filepath.Join(needed, "b.json"))
	h.watch(filepath.Join(t.TempDir(), "c.json"))
	h.unwatch()
	must.Equal(t, watcher.WatchList(), []string{needed})
}
