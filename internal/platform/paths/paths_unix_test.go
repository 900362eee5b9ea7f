//go:build unix

package paths

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"earshot/test/testkit/must"
)

func TestAutostartFolders(t *testing.T) {
	home := newHome(t)
	folder, err := Autostart()
	must.Equal(t, err, nil)
	must.Equal(t, folder, filepath.Join(home, map[string]string{"linux": ".config/autostart", "darwin": "Library/LaunchAgents"}[runtime.GOOS]))
	must.Equal(t, SystemAutostart(), []string{"/etc/xdg/autostart"})
	t.Setenv("XDG_CONFIG_DIRS", "/a:relative:/b")
	must.Equal(t, SystemAutostart(), []string{"/a/autostart", "/b/autostart"})
}

func TestRuntimeFoldersFollowTheVariable(t *testing.T) {
	base := t.TempDir()
	t.Setenv("XDG_RUNTIME_DIR", base)
	folder, err := MakeRuntime()
	must.Equal(t, err, nil)
	must.Equal(t, folder, base+"/earshot")
	folder, err = MakeHooks()
	must.Equal(t, err, nil)
	must.Equal(t, folder, base+"/earshot/hooks")
}

func TestRuntimeFoldersWithoutTheVariable(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", "relative")
	t.Setenv("TMPDIR", "/temporary")
	wantRuntime, wantHooks := fmt.Sprint("/temporary/earshot-", os.Geteuid()), fmt.Sprint("/temporary/earshot-hooks-", os.Geteuid())
	if session := sessionFolder(); CheckPrivate(session) == nil {
		wantRuntime, wantHooks = filepath.Join(session, "earshot"), filepath.Join(session, "earshot/hooks")
	}
	must.Equal(t, Runtime(), wantRuntime)
	must.Equal(t, hooks(), wantHooks)
}

func TestARuntimeFolderThatOthersCouldUseIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(t *testing.T, folder string) error{
		"open to others": func(_ *testing.T, folder string) error { return os.Chmod(folder, 0o750) },
		"a link": func(_ *testing.T, folder string) error {
			return errors.Join(os.Rename(folder, folder+".real"), os.Symlink(folder+".real", folder))
		},
		"another user's": func(t *testing.T, folder string) error {
			if os.Geteuid() != 0 {
				t.Skip("only root can give a folder away")
			}
			return os.Chown(folder, 1, 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, makeFolder := range []func() (string, error){MakeRuntime, MakeHooks} {
				t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
				folder, err := makeFolder()
				must.Equal(t, errors.Join(err, spoil(t, folder)), nil)
				_, err = makeFolder()
				must.Equal(t, fmt.Sprint(err), folder+" is not a folder of yours with mode 700")
			}
		})
	}
}
