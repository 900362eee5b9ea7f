package doctor_test

import (
	"os"
	"runtime"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestEachRemoteIsNamedWithItsTrouble(t *testing.T) {
	t.Parallel()
	program.Bridge(t, runtime.GOARCH)
	u := newUser(t)
	add := func(name string) (home string) {
		home, command := program.OtherHome(t)
		command[0] = "/usr/bin/env" // this user has nothing on PATH
		u.Run(append([]string{"remote", "add", name, "--yes", "--"}, command...)...)
		return home
	}
	add("devbox")
	must.Equal(t, os.RemoveAll(add("wiped")+"/.local/bin"), nil)
	examine(t, u).want("skip", "Remote devbox", "no tray is running")

	u.Start()
	u.Await("both links to settle", func(s protocol.Snapshot) bool {
		return len(s.Remotes) == 2 && s.Remotes[0].State == protocol.RemoteConnected && s.Remotes[1].State == protocol.RemoteOffline
	})
	r := examine(t, u)
	r.want("ok", "Remote devbox", "connected")
	r.want("warn", "Remote wiped", "offline", "REMOTE_NO_BRIDGE", "earshot remote add")
}
