//go:build unix

package mixer

import "syscall"

// detached keeps a process out of reach of the signals for our terminal and our group.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
