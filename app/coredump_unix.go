//go:build unix

package app

import "syscall"

// forbidCoreDumps keeps a crash in a C library from writing keys, drafts and audio to a file.
func forbidCoreDumps() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_CORE, &limit) == nil {
		limit.Cur = 0
		_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &limit) // lowering it cannot fail
	}
}
