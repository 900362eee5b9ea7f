package acp_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"go.uber.org/goleak"

	"earshot/agents/acp"
	"earshot/test/testkit/desktop"
	fake "earshot/test/testkit/fakeagent"
)

const proxyFlag = "-as-proxy"

// TestMain also lets the test binary stand in for `earshot acp`: -as-proxy SOCKET AGENT...
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 1 && os.Args[1] == proxyFlag:
		status, err := acp.Proxy(context.Background(), acp.ProxyOptions{
			Command: os.Args[3:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
			Dial: func(context.Context) (io.ReadWriteCloser, error) { return net.Dial("unix", os.Args[2]) },
		})
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		syscall.Exit(status) // os.Exit would linger under the race detector
	case os.Getenv("DESKTOP_DIR") == "":
		desktop.Main(m, "tray", "audio", "keyring", "wm")
	default:
		goleak.VerifyTestMain(m)
	}
}

// listeningTray returns a tray on a socket, and the words that put a proxy for it in front of a command.
func listeningTray(t *testing.T) (*tray, []string) {
	y, socket := newTray(t), filepath.Join(t.TempDir(), "s")
	listener, err := net.Listen("unix", socket)
	wantCode(t, err, "")
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = y.serve(conn)
		}
	}()
	self, err := os.Executable()
	wantCode(t, err, "")
	return y, []string{self, proxyFlag, socket}
}

func proxied(wrapper []string, command ...string) *exec.Cmd {
	return exec.Command(wrapper[0], append(wrapper[1:], command...)...)
}

func TestSignalsAndExitStatusPass(t *testing.T) {
	for _, c := range []struct {
		name, script string
		signal       syscall.Signal
		want         int
	}{
		{"trapped", `trap 'exit 7' TERM; echo; while :; do sleep 0.05; done`, syscall.SIGTERM, 7},
		{"fatal", `echo; exec sleep 100`, syscall.SIGINT, 130},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			_, wrapper := listeningTray(t)
			cmd := proxied(wrapper, "sh", "-c", c.script)
			_, _ = cmd.StdinPipe()
			out, _ := cmd.StdoutPipe()
			desktop.Start(t, cmd)
			_, _ = out.Read(make([]byte, 1))
			_ = cmd.Process.Signal(c.signal)
			_ = cmd.Wait()
			if cmd.ProcessState.ExitCode() != c.want {
				t.Errorf("got %v, want status %d", cmd.ProcessState, c.want)
			}
		})
	}
}

func TestAgentThatIgnoresItsEditorLeavingIsStopped(t *testing.T) {
	t.Parallel()
	p := startProxy(t, newTray(t).dial, "sleep", "100")
	_ = p.stdin.Close()
	receive(t, p.done)
	if p.status != 128+int(syscall.SIGTERM) {
		t.Errorf("status is %d", p.status)
	}
}

func TestKilledProxyEndsTheSession(t *testing.T) {
	t.Parallel()
	y, wrapper := listeningTray(t)
	cmd := proxied(wrapper, fake.Build(t))
	fake.NewEditor(t, cmd, t.TempDir())
	session := watch(t, y)
	_ = cmd.Process.Kill()
	session.expectGone()
}
