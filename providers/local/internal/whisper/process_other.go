//go:build !linux && !windows

package whisper

import "syscall"

// endWithParent has no equivalent here yet: the server ends on Stop, but outlives a crash.
func endWithParent() *syscall.SysProcAttr { return nil }

func confine(int, <-chan struct{}) {}
