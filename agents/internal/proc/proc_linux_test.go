package proc

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"earshot/test/testkit/must"
)

func TestAProcessIsGoneTheMomentItIsKilled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a) Z (b")
	must.Equal(t, os.Symlink("/bin/sh", path), nil)
	cmd := exec.Command(path, "-c", "read line")
	_, err := cmd.StdinPipe()
	must.Equal(t, err, nil)
	must.Equal(t, cmd.Start(), nil)
	defer func() { _ = cmd.Wait() }()
	p, found := Find(cmd.Process.Pid)
	must.Equal(t, cmd.Process.Kill(), nil)
	must.Equal(t, found && p.Parent == os.Getpid(), true)
	_, alive := p.Again()
	must.Equal(t, alive, false)
	p.Wait(t.Context())
}
