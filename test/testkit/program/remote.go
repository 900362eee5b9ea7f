package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

var buildingBridge sync.Mutex

// Bridge is the path of the bridge for an architecture. It is beside Binary, where `make build` puts it, and is built if it is not.
func Bridge(t testing.TB, architecture string) string {
	t.Helper()
	buildingBridge.Lock()
	defer buildingBridge.Unlock()
	path := filepath.Join(filepath.Dir(Binary(t)), "earshot-bridge-linux-"+architecture)
	if _, err := os.Stat(path); err != nil {
		desktop.Run(t, "env", "CGO_ENABLED=0", "GOARCH="+architecture, "go", "build", "-C", desktop.Root(), "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./bridge")
	}
	return path
}

// OtherHome returns an empty home folder, and a remote's command that runs programs in it as if on another host.
// Package farhost has a real one, behind sshd.
func OtherHome(t testing.TB) (home string, command []string) {
	t.Helper()
	home = Fresh(t).Folder
	// A system's own earshot must not be found there.
	tools := filepath.Join(home, "tools")
	must.Equal(t, os.Mkdir(tools, 0o755), nil)
	for _, name := range []string{"sh", "uname", "mkdir", "cat", "wc", "chmod", "mv", "rm"} {
		path, err := exec.LookPath(name)
		must.Equal(t, err, nil)
		must.Equal(t, os.Symlink(path, filepath.Join(tools, name)), nil)
	}
	return home, []string{"env", "-i", "HOME=" + home, "XDG_RUNTIME_DIR=" + home, "PATH=" + tools}
}
