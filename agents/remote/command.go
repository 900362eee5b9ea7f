package remote

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/notices"
)

// exitWait is how long a command may outlast its output, and its error output may outlast it.
const exitWait = time.Second

// sshOptions keep what a user's configuration means for their own logins away from a link that is up all day.
var sshOptions = []string{
	"-T", "-o", "RemoteCommand=none",
	"-o", "BatchMode=yes", // fail where it would ask, without trying an empty password
	"-a", "-x", "-o", "ClearAllForwardings=yes", // give the far side no key, display or port
	"-o", "ControlMaster=no", // or the user's terminals would share this connection, and end with it
}

func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// process is a remote's command that runs.
type process struct {
	stdin  io.WriteCloser
	stdout io.Reader
	stderr tail

	ctx    context.Context
	exited chan struct{}
	status int // once it has exited; negative if it was killed
}

// start runs command with more arguments, which must need no quoting, until ctx ends. It can ask the user nothing.
func start(ctx context.Context, command []string, allowed allowance, more ...string) (*process, error) {
	args := slices.Concat(command[1:], more)
	if programName(command[0]) == "ssh" {
		args = slices.Concat(sshOptions, args)
	}
	cmd := exec.CommandContext(ctx, command[0], args...)
	cmd.Env = append(os.Environ(), "SSH_ASKPASS_REQUIRE=never", "WSL_UTF8=1")
	cmd.WaitDelay = exitWait
	withoutTerminal(cmd)

	// Wait would close a pipe of its own making before the last reply was read.
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	context.AfterFunc(ctx, func() { _ = output.Close() })
	p := &process{ctx: ctx, exited: make(chan struct{}), stdout: allowed.reader(ctx, output)}
	cmd.Stdout, cmd.Stderr = theirs, allowed.writer(ctx, &p.stderr)
	p.stdin, err = cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, notices.RemoteUnreachable.Errorf("%v", err)
	}
	go func() {
		_ = cmd.Wait()
		p.status = cmd.ProcessState.ExitCode()
		close(p.exited)
	}()
	return p, nil
}

func (p *process) wait() { <-p.exited }

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(more []byte) (int, error) {
	const kept = 4 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = bounded.Last(append(t.text, more...), kept)
	return len(more), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}
