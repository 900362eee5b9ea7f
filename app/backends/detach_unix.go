//go:build unix

package backends

import "syscall"

// detached lets a process outlive the login that starts it.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
