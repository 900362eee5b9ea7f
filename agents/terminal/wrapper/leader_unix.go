//go:build unix

package wrapper

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"earshot/internal/notices"
)

// leaderVariable marks the second `earshot run`, which leads the agent's terminal.
const leaderVariable = "EARSHOT_RUN_LEADER"

// lead does for the agent what a shell would. Were the agent to lead its own terminal,
// the kernel would discard its Ctrl-Z, as it does for any job that has no shell to resume it.
func lead(command []string) (exitCode int, err error) {
	_ = os.Unsetenv(leaderVariable)
	signals := notifyPassed()
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	agent := exec.Command(command[0], command[1:]...)
	agent.Stdin, agent.Stdout, agent.Stderr = os.Stdin, os.Stdout, os.Stderr
	agent.SysProcAttr = &syscall.SysProcAttr{Foreground: true}
	if err := agent.Start(); err != nil {
		return 1, notices.RunFailed.Errorf("%v", err)
	}
	job := -agent.Process.Pid
	for changes := follow(agent.Process.Pid); ; {
		select {
		case received := <-signals:
			_ = syscall.Kill(job, received.(syscall.Signal))
		case <-resumed:
			_ = syscall.Kill(job, syscall.SIGCONT)
		case status := <-changes:
			if ended(status) {
				return exitCodeOf(status), nil
			}
			_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		}
	}
}

// notifyPassed catches the signals that are meant for the agent. One that is ignored, as under nohup, stays so.
func notifyPassed() <-chan os.Signal {
	passed := []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}
	signals := make(chan os.Signal, len(passed))
	for _, each := range passed {
		if !signal.Ignored(each) {
			signal.Notify(signals, each)
		}
	}
	return signals
}

// follow yields a child's every stop, and then its end.
func follow(pid int) <-chan syscall.WaitStatus {
	changes := make(chan syscall.WaitStatus)
	go func() {
		for {
			var status syscall.WaitStatus
			if _, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil); err == syscall.EINTR {
				continue
			}
			changes <- status
			if ended(status) {
				return
			}
		}
	}()
	return changes
}

// ended is not the opposite of Stopped, which on macOS is false for the SIGSTOP with which the leader stops.
func ended(status syscall.WaitStatus) bool { return status.Exited() || status.Signaled() }

// exitCodeOf is the exit status as a shell would give it.
func exitCodeOf(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}
