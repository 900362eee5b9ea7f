//go:build unix

package child

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"earshot/test/testkit/must"
)

const groupVariable = "TETHER_GROUP"

// startGroup stands in for a server. It ends by itself, without a signal, if nothing kills it.
func startGroup(t *testing.T) *exec.Cmd {
	server := exec.CommandContext(t.Context(), "sleep", "20")
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must.Equal(t, server.Start(), nil)
	return server
}

func TestATetheredGroupDiesWithAKilledOwner(t *testing.T) {
	if group, err := strconv.Atoi(os.Getenv(groupVariable)); err == nil {
		cut, err := tether(group)
		must.Equal(t, err, nil)
		defer cut()
		fmt.Println("tethered")
		time.Sleep(time.Minute)
	}
	server := startGroup(t)
	owner := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	owner.Env = append(os.Environ(), fmt.Sprint(groupVariable, "=", server.Process.Pid))
	out, _ := owner.StdoutPipe()
	must.Equal(t, owner.Start(), nil)
	var said string
	_, _ = fmt.Fscan(out, &said)
	must.Equal(t, said, "tethered")
	must.Equal(t, owner.Process.Kill(), nil)
	_ = owner.Wait()
	must.Equal(t, fmt.Sprint(server.Wait()), "signal: killed")
}

func TestATetherLeavesNothingAfterItsServer(t *testing.T) {
	server := startGroup(t)
	group := server.Process.Pid
	cut, err := tether(group)
	must.Equal(t, err, nil)
	must.Equal(t, server.Process.Signal(syscall.SIGTERM), nil)
	must.Equal(t, fmt.Sprint(server.Wait()), "signal: terminated")
	cut()
	must.Equal(t, syscall.Kill(-group, 0), error(syscall.ESRCH))
}
