package acp

import (
	"context"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// process is the running agent. It gets pipes of our own: with those of exec, Wait would drop
// unread output, or wait for children that outlive the agent.
type process struct {
	cmd            *exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr *os.File
	exited, logged chan struct{}
}

// startProcess runs command until ctx ends, and copies its standard error to log.
func startProcess(ctx context.Context, command []string, log io.Writer, detached bool) (*process, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Cancel = func() error { return signalAgent(cmd, syscall.SIGTERM) }
	cmd.WaitDelay = exitGrace
	if detached {
		detachFromTerminal(cmd)
	}
	p := &process{cmd: cmd, exited: make(chan struct{}), logged: make(chan struct{})}
	if err := p.start(); err != nil {
		_, _ = p.stdout.Close(), p.stderr.Close()
		return nil, err
	}
	go func() {
		defer close(p.logged)
		_, _ = io.Copy(log, p.stderr)
	}()
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // see status
	}()
	return p, nil
}

func (p *process) start() (err error) {
	var stdoutEnd, stderrEnd *os.File
	p.stdout, stdoutEnd, err = os.Pipe()
	if err != nil {
		return err
	}
	defer stdoutEnd.Close()
	p.stderr, stderrEnd, err = os.Pipe()
	if err != nil {
		return err
	}
	defer stderrEnd.Close()
	p.cmd.Stdout, p.cmd.Stderr = stdoutEnd, stderrEnd
	p.stdin, err = p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	return startAgent(p.cmd)
}

// status is the exit status as a shell would give it.
func (p *process) status() int {
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) release() {
	waitAtMost(p.logged, outputGrace)
	_, _ = p.stdout.Close(), p.stderr.Close()
}
