package privacy_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earshot/internal/platform/paths"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

const memory, disk = "/dev/shm", "/var/tmp"

// useRuntimeIn gives the user a runtime folder below parent.
func (u *user) useRuntimeIn(parent string) {
	must.Equal(u.t, paths.InMemory(parent), parent == memory)
	folder, err := os.MkdirTemp(parent, "earshot")
	must.Equal(u.t, err, nil)
	u.t.Cleanup(func() { _ = os.RemoveAll(folder) })
	u.runtime, u.Env = folder, append(u.Env, "XDG_RUNTIME_DIR="+folder)
	// The test kit looks for the socket in the user's folder.
	link := filepath.Join(u.Folder, "earshot", "control.sock")
	_ = os.Remove(link)
	must.Equal(u.t, os.Symlink(filepath.Join(folder, "earshot", "control.sock"), link), nil)
}

func (u *user) mirrorPath() string { return filepath.Join(u.runtime, "earshot", "drafts") }

// searchRuntime allows a draft's words in the mirror, if that is in memory, and no other marker.
func (u *user) searchRuntime() {
	u.t.Helper()
	leaks := foundInFiles(u.runtime)
	if paths.InMemory(u.runtime) {
		leaks = slices.DeleteFunc(leaks, func(leak string) bool {
			marker, path, _ := strings.Cut(leak, " in ")
			// A crash may leave the file that was being written.
			return (marker == voicelab.Drafted || marker == spokenWord) && strings.TrimSuffix(path, ".new") == u.mirrorPath()
		})
	}
	if len(leaks) > 0 {
		u.t.Errorf("the runtime folder has %q", leaks)
	}
	// Sound carries no marker, but a quarter of a second of it would not fit.
	if info, err := os.Stat(u.mirrorPath()); err == nil && info.Size() > 8000 {
		u.t.Errorf("the mirror has %d bytes", info.Size())
	}
}

// mirrorDraft follows a draft into the mirror and over a restart, until a command takes it out again.
func mirrorDraft(u *user, parent, command string) {
	u.useRuntimeIn(parent)
	u.launch()
	u.run("draft", "set", draft)
	u.Quit()
	content, err := os.ReadFile(u.mirrorPath())
	must.Equal(u.t, err, nil)
	must.Equal(u.t, len(found(string(content), markers)) > 0, parent == memory)
	wantNone(u.t, "the log", u.Log(), markers)
	must.Equal(u.t, foundInFiles(u.Folder), nil)
	u.searchRuntime()

	u.start()
	u.AwaitDraft(draft)
	u.run("draft", command)
	desktop.Await(u.t, "the mirror to go", func() bool {
		_, err := os.Stat(u.mirrorPath())
		return errors.Is(err, fs.ErrNotExist)
	})
	must.Equal(u.t, foundInFiles(u.runtime), nil)
}
