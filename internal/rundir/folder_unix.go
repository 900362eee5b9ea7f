//go:build unix

package rundir

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// Folder is Earshot's runtime folder, which may not exist yet. Editors often start `earshot acp` with a
// bare environment, so the usual value of XDG_RUNTIME_DIR is tried before the temporary folder.
func Folder() string {
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(runtime) {
		return filepath.Join(runtime, "earshot")
	}
	if usual := Usual(); CheckPrivate(usual) == nil {
		return filepath.Join(usual, "earshot")
	}
	return filepath.Join(os.TempDir(), fmt.Sprintf("earshot-%d", os.Geteuid()))
}

// Make returns Earshot's runtime folder, once it exists and is the user's alone.
func Make() (string, error) {
	dir := Folder()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, CheckPrivate(dir)
}

// CheckPrivate fails unless dir is a folder that only the user can enter.
func CheckPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || info.Mode().Perm()&0o077 != 0 || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
		return fmt.Errorf("%s is not a folder of yours with mode 700", dir)
	}
	return nil
}
