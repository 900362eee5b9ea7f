//go:build unix

package terminal

import (
	"os"
	"syscall"
)

func ours(info os.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }
