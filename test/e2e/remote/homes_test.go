//go:build linux

package remote_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestAddingOnAnUnusualAccount(t *testing.T) {
	t.Parallel()
	program.Bridge(t, runtime.GOARCH)
	earshot := program.New(t)
	earshot.Start()
	folder, command := program.OtherHome(t)
	home := filepath.Join(folder, "zoë@corp.example")
	must.Equal(t, os.Mkdir(home, 0o700), nil)
	command = append(command, "HOME="+home)
	must.Contain(t, earshot.Run(addition("domain", command)...), "domain is added")

	// Not even root can make a folder through a link that leads nowhere.
	nowhere := filepath.Join(folder, "run")
	must.Equal(t, os.Symlink("missing", nowhere), nil)
	said, _ := earshot.Try(addition("readonly", append(command, "XDG_RUNTIME_DIR="+nowhere))...)
	must.Contain(t, said, string(notices.ControlUnusable))
}
