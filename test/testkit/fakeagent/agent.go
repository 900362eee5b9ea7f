// Package fakeagent has a scripted ACP agent and a stand-in editor, for fast tests.
//
//	path := fakeagent.Build(t)                  // an agent program; it needs no arguments or environment
//	agent := fakeagent.Of(path)                 // its controls
//	editor := fakeagent.NewEditor(t, exec.Command("earshot", "acp", "--", path), folder)
//
//	agent.Next(fakeagent.Say("Looking."), fakeagent.Hold(), fakeagent.Ask("Which colour?", "Red", "Blue"))
//	// ... send a draft ...
//	agent.Prompts()  // what it has received, kept in memory only
//	agent.Release()  // ends the Hold
//	agent.Replies()  // ["Blue"], once the question is answered
//	agent.Kill()
//
// A prompt for which Next queued no script gets "Done." at once. A turn is acknowledged by its first step
// that shows something, so a script that begins with Hold is a model slow to its first token, and one that
// begins with Fail is a refused send. The editor approves permissions and leaves questions open.
//
// Both speak through the ACP SDK, so that they check the proxy's messages independently.
//
// The program is the test binary under another name. It only relays its standard streams to the test's
// process, where the agent runs.
package fakeagent

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
)

const (
	programName = "fakeagent"
	socketName  = "socket"
)

var built sync.Map // program path to *Agent

func init() {
	if filepath.Base(os.Args[0]) == programName {
		relay()
		syscall.Exit(1)
	}
}

// relay is the program. It exits when its input ends, and returns only if the agent is killed.
func relay() {
	conn, err := net.Dial("unix", filepath.Join(filepath.Dir(os.Args[0]), socketName))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return
	}
	go func() {
		_, _ = io.Copy(conn, os.Stdin)
		syscall.Exit(0) // os.Exit would linger for a second under the race detector
	}()
	_, _ = io.Copy(os.Stdout, conn)
}

// Agent controls every process started from one built program.
type Agent struct {
	lineLog
	released chan struct{}

	mu       sync.Mutex
	version  int
	conns    []net.Conn
	scripts  [][]Step
	prompts  []string
	replies  []string
	sessions int
}

// Build returns the path of a new agent program, which works until the test ends.
func Build(t testing.TB) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "agent") // t.TempDir can be too long for a socket
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	self, err := os.Executable()
	check(t, err)
	path := filepath.Join(folder, programName)
	check(t, os.Symlink(self, path))
	listener, err := net.Listen("unix", filepath.Join(folder, socketName))
	check(t, err)

	a := &Agent{version: 1, released: make(chan struct{}, 64)}
	built.Store(path, a)
	t.Cleanup(func() {
		_ = listener.Close()
		a.Kill()
		built.Delete(path)
	})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			a.locked(func() { a.conns = append(a.conns, conn) })
			serve(a, conn)
		}
	}()
	return path
}

// Of returns the controls of a program made by Build.
func Of(path string) *Agent {
	a, _ := built.Load(path)
	return a.(*Agent)
}

// Next queues the script for one coming prompt. The turn completes after the last step.
func (a *Agent) Next(steps ...Step) { a.locked(func() { a.scripts = append(a.scripts, steps) }) }

// Release ends one Hold, now or when it is reached.
func (a *Agent) Release() { a.released <- struct{}{} }

// SetVersion chooses the protocol version that the agent claims.
func (a *Agent) SetVersion(version int) { a.locked(func() { a.version = version }) }

// Prompts returns the text of every prompt received.
func (a *Agent) Prompts() []string { return a.copyOf(&a.prompts) }

// Replies returns, for each question and permission, the label, "allow", "reject" or "cancelled".
func (a *Agent) Replies() []string { return a.copyOf(&a.replies) }

// Kill makes the running programs exit with status 1. The program can be started again.
func (a *Agent) Kill() {
	a.locked(func() {
		for _, conn := range a.conns {
			_ = conn.Close()
		}
		a.conns = nil
	})
}

func (a *Agent) locked(do func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	do()
}

func (a *Agent) copyOf(list *[]string) (clone []string) {
	a.locked(func() { clone = slices.Clone(*list) })
	return clone
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
