//go:build linux

// Package driving_test works three real agents at once through the real binary, by voice alone.
package driving_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "keyring") }

// seat is one agent with its scripted model, its terminal and its session.
type seat struct {
	*agentlab.Lab
	*agentlab.Terminal
	name, id string
	// window shows it, through tmux if that is not nil.
	window string
	tmux   *agentlab.Tmux
}

// prepare sets an agent up as a user would. It comes before the tray's start.
func prepare(t testing.TB, earshot *program.Program, name string, agent agentlab.Agent) *seat {
	lab := agentlab.New(t, agent)
	lab.Env = append(lab.Env, slices.DeleteFunc(slices.Clone(earshot.Env), func(v string) bool { return strings.HasPrefix(v, "CODEX_HOME=") })...)
	if name == "Codex" {
		earshot.Env = append(earshot.Env, "CODEX_HOME="+filepath.Join(lab.Home, ".codex"))
	}
	setup := earshot.Command("setup", agent.Name, "--yes")
	setup.Env = lab.Env
	if out, err := setup.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return &seat{Lab: lab, name: name}
}

func (s *seat) launch(t testing.TB, term *agentlab.Terminal) {
	s.Terminal = term
	term.Run(t, s.Folder, s.Command().Args...)
}

// join waits until the agent takes prompts and Earshot can write to it.
func (s *seat) join(t testing.TB, earshot *program.Program) {
	s.AwaitAgent(t)
	earshot.Await("the session of "+s.name, func(now protocol.Snapshot) bool {
		at := slices.IndexFunc(now.Sessions, func(session protocol.Session) bool {
			return strings.HasPrefix(session.Name, s.name) && !session.CopyOnly && !session.Gone
		})
		if at >= 0 {
			s.id = now.Sessions[at].ID
		}
		return at >= 0
	})
}

func (s *seat) in(now protocol.Snapshot) protocol.Session {
	return now.Sessions[slices.IndexFunc(now.Sessions, func(session protocol.Session) bool { return session.ID == s.id })]
}

func (s *seat) awaitPrompts(t testing.TB, count int) {
	t.Helper()
	desktop.Await(t, s.name+"'s model to be given its prompt", func() bool { return len(s.Prompts()) >= count })
}
