//go:build unix

package transcribecpp

import (
	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

func load(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func goString(s *byte) string { return unix.BytePtrToString(s) }
