//go:build unix

package codex

import (
	"os"

	"golang.org/x/sys/unix"
)

func ours(path string) bool {
	var stat unix.Stat_t
	return unix.Stat(path, &stat) == nil && int(stat.Uid) == os.Geteuid()
}
