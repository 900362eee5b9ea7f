//go:build unix

package words

import "syscall"

func inBackground() *syscall.SysProcAttr { return nil }
