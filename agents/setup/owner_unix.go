//go:build unix

package setup

import (
	"os"
	"path/filepath"
	"syscall"
)

// ownerKeeper is called before root writes a file. What it returns gives the file back to its owner,
// or gives a new file and its new folders to the owner of the folder above them.
func ownerKeeper(path string) (restore func() error) {
	made := []string{path}
	info, err := os.Stat(path)
	for above := filepath.Dir(path); err != nil && above != made[len(made)-1]; above = filepath.Dir(above) {
		info, err = os.Stat(above)
		if err != nil {
			made = append(made, above)
		}
	}
	return func() error {
		if info == nil || os.Geteuid() != 0 {
			return nil
		}
		owner := info.Sys().(*syscall.Stat_t)
		for _, each := range made {
			if err := os.Lchown(each, int(owner.Uid), int(owner.Gid)); err != nil {
				return err
			}
		}
		return nil
	}
}
