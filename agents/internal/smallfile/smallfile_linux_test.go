package smallfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"earshot/test/testkit/must"
)

func TestOnlyAPlainFileWithinTheLimitIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state")
	for size, want := range map[int]int{maxSize: maxSize, maxSize + 1: 0} {
		must.Equal(t, os.WriteFile(path, make([]byte, size), 0o600), nil)
		must.Equal(t, len(Read(path)), want)
	}
	must.Equal(t, syscall.Mkfifo(path+".pipe", 0o600), nil)
	must.Equal(t, Read(path+".pipe"), nil)
}
