//go:build unix

package paths

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"earshot/internal/i18n"
)

// Runtime is the folder of the control socket and the unsent drafts. It may not exist yet. Editors often start
// `earshot acp` with a bare environment, so the usual value of XDG_RUNTIME_DIR is tried before the temporary folder.
func Runtime() string {
	if base := absoluteEnv("XDG_RUNTIME_DIR"); base != "" {
		return filepath.Join(base, appFolder)
	}
	if base := sessionFolder(); CheckPrivate(base) == nil {
		return filepath.Join(base, appFolder)
	}
	return temporary(appFolder)
}

// MakeRuntime returns the Runtime folder, once it exists and is the user's alone.
func MakeRuntime() (string, error) { return makePrivate(Runtime()) }

// MakeHooks returns the folder that the tray shares with agents' hooks, once it exists and is the user's alone.
func MakeHooks() (string, error) { return makePrivate(hooks()) }

func hooks() string {
	for _, base := range []string{absoluteEnv("XDG_RUNTIME_DIR"), sessionFolder()} {
		if info, err := os.Stat(base); err == nil && info.IsDir() {
			return filepath.Join(base, appFolder, "hooks")
		}
	}
	return temporary(appFolder + "-hooks")
}

// temporary adds the user's id to the name, because all users share the temporary folder.
func temporary(name string) string {
	return filepath.Join(os.TempDir(), fmt.Sprintf("%s-%d", name, os.Geteuid()))
}

func makePrivate(folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	if err := CheckPrivate(folder); err != nil {
		return "", err
	}
	return folder, nil
}

// CheckPrivate fails unless folder is the user's own, is closed to others, and is not a link.
func CheckPrivate(folder string) error {
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	if !info.IsDir() || info.Mode().Perm()&0o077 != 0 || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
		return i18n.Reasonf("%s is not a folder of yours with mode 700", folder)
	}
	return nil
}
