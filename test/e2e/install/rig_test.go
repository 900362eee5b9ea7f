// Package install_test installs the real binary in each way that there is, and uses what was installed.
package install_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
)

// The tests share the desktop's keyboard and its mounts, so none is parallel.
func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

// wantRunning checks which file the tray was started from.
func wantRunning(t *testing.T, path string) (pid string) {
	t.Helper()
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		file, _ := os.Readlink(process + "/exe")
		if arguments, _ := os.ReadFile(process + "/cmdline"); file == path && strings.Count(string(arguments), "\x00") == 1 {
			return filepath.Base(process)
		}
	}
	t.Fatalf("no tray runs from %s", path)
	return ""
}
