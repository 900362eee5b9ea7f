package soak_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/creack/pty"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// terminal runs a stand-in for Claude Code under `earshot run`. It announces itself once, and then answers each line.
type terminal struct {
	t        *testing.T
	keyboard *os.File
	answers  atomic.Int32
}

func openTerminal(t *testing.T, p *program.Program) *terminal {
	// It is bash under another name, because a hook looks past shells for its agent.
	agent := filepath.Join(t.TempDir(), "standin")
	must.Equal(t, os.Symlink("/bin/bash", agent), nil)
	cmd := p.Command("run", "--", agent, "--norc", "-c",
		`"$0" hook claude <<<'{"hook_event_name":"SessionStart"}'; while echo answered; read -r; do :; done`, program.Binary(t))
	cmd.Dir = t.TempDir()
	keyboard, err := pty.Start(cmd)
	must.Equal(t, err, nil)
	t.Cleanup(func() {
		_, _ = keyboard.Close(), cmd.Process.Kill()
		_ = cmd.Wait()
	})
	term := &terminal{t: t, keyboard: keyboard}
	go func() {
		for lines := bufio.NewScanner(keyboard); lines.Scan(); {
			if strings.Contains(lines.Text(), "answered") {
				term.answers.Add(1)
			}
		}
	}()
	term.awaitAnswer(1)
	return term
}

func (term *terminal) awaitAnswer(number int32) {
	desktop.Await(term.t, "the agent in the terminal", func() bool { return term.answers.Load() == number })
}

func (term *terminal) converse() {
	next := term.answers.Load() + 1
	fmt.Fprintln(term.keyboard, "Go on.")
	term.awaitAnswer(next)
}
