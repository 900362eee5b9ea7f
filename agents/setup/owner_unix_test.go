//go:build unix

package setup

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"earshot/test/testkit/must"
)

func TestRootLeavesFilesToTheirOwners(t *testing.T) {
	const user, other = 1234, 4321
	home := t.TempDir()
	if os.Chown(home, user, user) != nil {
		t.Skip("only root can give a file to another user")
	}
	must.Code(t, os.WriteFile(filepath.Join(home, "old.json"), nil, 0o600), "")
	must.Code(t, os.Chown(filepath.Join(home, "old.json"), other, other), "")
	for _, name := range []string{"old.json", "agent/plugins/new.js"} {
		must.Code(t, writeFile(filepath.Join(home, name), []byte("{}")), "")
	}
	for name, want := range map[string]uint32{"old.json": other, "agent": user, "agent/plugins": user, "agent/plugins/new.js": user} {
		info, err := os.Stat(filepath.Join(home, name))
		must.Code(t, err, "")
		owner := info.Sys().(*syscall.Stat_t)
		must.Equal(t, []uint32{owner.Uid, owner.Gid}, []uint32{want, want})
	}
}
