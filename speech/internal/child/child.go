// Package child runs a speech engine's process, which holds the user's audio: it gets none of the user's keys,
// leaves no crash dump, and ends when Earshot does.
package child

import (
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Process is a child that was started.
type Process struct {
	process *os.Process
	exited  chan struct{}
}

// Start starts cmd with Environment.
func Start(cmd *exec.Cmd) (*Process, error) {
	cmd.Env, cmd.SysProcAttr = Environment(), endWithParent()
	p := &Process{exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The child dies with the thread that started it, so that thread must last as long as the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			slog.Debug("a speech engine ended", "program", filepath.Base(cmd.Path), "status", cmd.Wait())
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	p.process = cmd.Process
	confine(p.process.Pid, p.exited)
	return p, nil
}

// Environment is all that a child gets.
func Environment() []string {
	// OpenMP's threads spin for a long time by default, and starve each other when a build has the other cores.
	env := []string{"GOMP_SPINCOUNT=1000", "KMP_BLOCKTIME=0"}
	// Windows' voices are registered under paths with the last three in them.
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR", "ProgramFiles", "CommonProgramFiles"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// Exited is closed when the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// PID is the process's id.
func (p *Process) PID() int { return p.process.Pid }

// Stop ends the process and waits for that. An engine has nothing to save.
func (p *Process) Stop() {
	_ = p.process.Kill()
	<-p.exited
}
