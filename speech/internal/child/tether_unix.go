//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// tether kills a process group when this process ends, however it ends, or when cut is called.
// A shell joins the group and reads a pipe that only we hold open. As a member it cannot hit a later group of the same id.
func tether(group int) (cut func(), err error) {
	shell := exec.Command("/bin/sh", "-c", "read -r never; kill -s KILL 0")
	shell.Env = Environment()
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	pipe, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = pipe.Close()
		_ = shell.Wait() // it kills itself too
	}, nil
}
