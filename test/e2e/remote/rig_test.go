//go:build linux

// Package remote_test reaches the real Claude Code on another host, through the real binary, ssh and sshd.
package remote_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/farhost"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

const farProgram = farhost.Home + "/.local/bin/earshot"

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "10") // these tests mostly wait
	desktop.Main(m, "tray", "audio", "keyring")
}

// user has a tray here and an account on the far host.
type user struct {
	*program.Program
	t   testing.TB
	far *farhost.Host
}

// newUser starts the host, and no tray.
func newUser(t testing.TB, earshot *program.Program) *user {
	u := &user{Program: earshot, t: t, far: farhost.Start(t)}
	program.Bridge(t, runtime.GOARCH)
	return u
}

// addition is the command line that adds a remote and agrees to everything.
func addition(name string, command []string) []string {
	return append([]string{"remote", "add", name, "--yes", "--"}, command...)
}

// addAnswering adds the far host, and types the same answer to every question.
func (u *user) addAnswering(answer string) (output string, err error) {
	add := u.Command(append([]string{"remote", "add", farhost.Name, "--"}, u.far.SSH()...)...)
	add.Stdin = strings.NewReader(strings.Repeat(answer+"\n", 10))
	out, err := add.CombinedOutput()
	return string(out), err
}

// withClaude has a running tray that is focused on the real Claude Code, reached through the command.
func withClaude(t testing.TB, command func(*farhost.Host) []string) (*user, *farhost.Claude) {
	u := newUser(t, program.New(t))
	claude := u.far.PrepareClaude()
	u.Start()
	u.Run(addition(farhost.Name, command(u.far))...)
	claude.AwaitPrompt(claude.Open(claude.Folders[0]))
	u.Run("session", "focus", sessionIn(u.Program, claude.Folders[0]).ID)
	u.awaitReady()
	return u, claude
}

func overSSH(far *farhost.Host) []string { return far.SSH() }

// sessionIn waits for a session in a folder.
func sessionIn(earshot *program.Program, folder string) (found protocol.Session) {
	earshot.Await("a session in "+folder, func(now protocol.Snapshot) bool {
		return slices.ContainsFunc(now.Sessions, func(s protocol.Session) bool {
			found = s
			return strings.Contains(s.Name, " · "+filepath.Base(folder)) && !s.Gone
		})
	})
	return found
}

func remoteIn(now protocol.Snapshot, name string) protocol.Remote {
	for _, remote := range now.Remotes {
		if remote.Name == name {
			return remote
		}
	}
	return protocol.Remote{}
}

func awaitLink(earshot *program.Program, name string) {
	earshot.Await(name+" to be connected", func(now protocol.Snapshot) bool { return remoteIn(now, name).State == protocol.RemoteConnected })
}

func awaitFocus(earshot *program.Program, session protocol.Session) {
	earshot.Await("the focus to be on "+session.Name, func(now protocol.Snapshot) bool { return now.Session != nil && now.Session.ID == session.ID })
}

// awaitReady waits until the focused session is online, idle and can be written to.
func (u *user) awaitReady() {
	u.t.Helper()
	u.Await("a session that takes a request", func(now protocol.Snapshot) bool {
		s := now.Session
		return s != nil && !s.Offline && !s.CopyOnly && s.State == protocol.SessionIdle
	})
}

func (u *user) awaitOffline() {
	u.t.Helper()
	u.Await("the session to be offline", func(now protocol.Snapshot) bool { return now.Session != nil && now.Session.Offline })
}

// send replaces the draft and sends it, and returns the code with which that failed, if it did.
func send(t testing.TB, earshot *program.Program, text string) notices.Code {
	t.Helper()
	must.Equal(t, earshot.Do(protocol.Command{Op: protocol.OpDraftSet, Text: text}), "")
	earshot.Forget()
	return earshot.Do(protocol.Command{Op: protocol.OpDraftSend})
}

func awaitPrompt(t testing.TB, claude *farhost.Claude, text string) {
	t.Helper()
	desktop.Await(t, fmt.Sprintf("the model to be given %.40q", text), func() bool {
		return strings.Contains(strings.Join(claude.Prompts(), "\n"), text)
	})
}

// onTerminal runs a command with a terminal of its own, at which nobody types, and returns all that it showed.
func onTerminal(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	terminal, err := pty.Start(cmd)
	must.Equal(t, err, nil)
	defer terminal.Close()
	hung := time.AfterFunc(desktop.Patience, func() { _ = cmd.Process.Kill() })
	shown, _ := io.ReadAll(terminal) // a terminal ends with an error
	_ = cmd.Wait()
	if !hung.Stop() {
		t.Fatalf("%q hung, after showing:\n%s", cmd.Args, shown)
	}
	return string(shown)
}

// startOnTerminal runs a command on a terminal until the test ends, and returns its keyboard.
func startOnTerminal(t testing.TB, cmd *exec.Cmd) io.Writer {
	terminal, err := pty.Start(cmd)
	must.Equal(t, err, nil)
	t.Cleanup(func() {
		_, _ = terminal.Close(), cmd.Process.Kill()
		_ = cmd.Wait()
	})
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	return terminal
}

// hookAgent is the command of a cheap stand-in for Claude Code, which announces itself and then fires each line
// that is typed as a hook's payload. shell is bash under another name, because a hook looks past shells for its agent.
func hookAgent(shell, earshot string) []string {
	return []string{shell, "--norc", "-c",
		`line='{"hook_event_name":"SessionStart"}'; while ` + earshot + ` hook claude <<<"$line"; read -r line; do :; done`}
}

// localHookAgent is a hookAgent on this side, in a folder called "nearby", run through wrapper if one is given.
func localHookAgent(t testing.TB, earshot *program.Program, wrapper ...string) *exec.Cmd {
	folder := filepath.Join(t.TempDir(), "nearby")
	must.Equal(t, os.Mkdir(folder, 0o700), nil)
	shell := filepath.Join(folder, "standin")
	must.Equal(t, os.Symlink("/bin/bash", shell), nil)
	args := append(wrapper, hookAgent(shell, program.Binary(t))...)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env, cmd.Dir = earshot.Command().Env, folder
	return cmd
}
