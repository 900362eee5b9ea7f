//go:build linux

// Package paste tests the real binary with the real Claude Code and Gemini CLI, in tmux and in bare terminals.
package paste

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

// kind is one of the two agents.
type kind struct {
	agentlab.Agent
	// permission and menu are on the screen with the dialog for a file, and with that of /theme.
	permission, menu string
}

var (
	claudeCode = kind{agentlab.Claude, "Do you want to create", "Dark mode"}
	geminiCLI  = kind{agentlab.Gemini, "Apply this change?", "Select Theme"}
)

// rig is one tray and one agent's lab, with the hooks installed and no mod.
type rig struct {
	*program.Program
	kind
	lab *agentlab.Lab
}

func newRig(t *testing.T, k kind) *rig {
	r := &rig{Program: program.New(t), kind: k, lab: agentlab.New(t, k.Agent)}
	r.lab.Env = append(r.lab.Env, r.Env...)

	if k.Name == "gemini" { // so that only a file needs approval
		path := filepath.Join(r.lab.Home, ".gemini", "settings.json")
		settings, err := os.ReadFile(path)
		must.Equal(t, err, nil)
		must.Equal(t, os.WriteFile(path, append([]byte(`{"tools":{"allowed":["write_todos","invoke_agent"]},`), settings[1:]...), 0o600), nil)
	}
	setup := r.Command("setup", k.Name, "--yes", "--no-alias")
	setup.Env = r.lab.Env
	must.Equal(t, setup.Run(), nil)
	removeMod(t, r.lab)
	return r
}

func wrapper(t testing.TB) []string { return []string{program.Binary(t), "run", "--"} }

// seat is one agent process in its terminal.
type seat struct {
	*rig
	*agentlab.Terminal
	folder, id string
}

// open starts an agent in each of the lab's folders at once, and waits for their sessions.
func (r *rig) open(t *testing.T, terminals []*agentlab.Terminal, wrappers [][]string) (seats []*seat) {
	for i, term := range terminals {
		term.Run(t, r.lab.Folders[i], append(wrappers[i], r.Name)...)
		seats = append(seats, &seat{rig: r, Terminal: term, folder: r.lab.Folders[i]})
	}
	for _, s := range seats {
		s.AwaitAgent(t)
		s.id = sessionIn(t, r.Program, s.folder).ID
	}
	return seats
}

// sessionIn waits for a session in a folder.
func sessionIn(t testing.TB, p *program.Program, folder string) (found protocol.Session) {
	t.Helper()
	desktop.Await(t, "a session in "+folder, func() bool {
		for _, found = range p.Now().Sessions {
			if strings.HasSuffix(found.Name, filepath.Base(folder)) && !found.Gone {
				return true
			}
		}
		return false
	})
	return found
}

// await is Program.Await for a subtest, and shows the agent's screen when it fails.
func (s *seat) await(t *testing.T, what string, met func(protocol.Snapshot) bool) {
	t.Helper()
	s.Await(t, what, func(string) bool {
		return slices.ContainsFunc(s.History(), func(seen program.Seen) bool { return met(seen.Snapshot) })
	})
}

func (s *seat) notice(t *testing.T, code notices.Code, text string) {
	t.Helper()
	s.Await(t, string(code)+" "+text, func(string) bool {
		return slices.Contains(s.Notices(), code) && slices.ContainsFunc(s.History(), func(seen program.Seen) bool {
			return seen.Notice != nil && seen.Notice.Code == code && strings.Contains(seen.Notice.Text, text)
		})
	})
}

func (s *seat) state(t *testing.T, want protocol.SessionState) {
	t.Helper()
	s.Await(t, "the state "+string(want), func(string) bool {
		now := s.Now().Session
		return now != nil && now.ID == s.id && now.State == want
	})
}

// begin focuses the session, and starts the draft and the history afresh.
func (s *seat) begin(t *testing.T) {
	t.Helper()
	s.rig.Run("session", "focus", s.id)
	s.Try("draft", "clear")
	s.state(t, protocol.SessionIdle)
	s.Forget()
}

// send says "send it" over a draft, and returns the code with which that failed.
func (s *seat) send(text string) notices.Code {
	s.rig.Run("draft", "set", text)
	_, code := s.Try("say", "send it")
	return code
}

// turn sends text, and checks that the model got want, once, and that the reply was reported.
func (s *seat) turn(t *testing.T, text, want string) {
	t.Helper()
	before, reply := len(s.lab.Prompts()), "Finished "+t.Name()
	s.lab.Next(agentlab.Reply(reply))
	s.Forget()
	s.expect(t, s.send(text), "")
	s.notice(t, notices.AgentDone, reply)
	must.Equal(t, s.lab.Prompts()[before:], []string{want})
}

// refuses checks that a send fails with a code, and that the draft is kept and reaches neither screen nor model.
func (s *seat) refuses(t *testing.T, text string, code notices.Code) {
	t.Helper()
	before := s.lab.Prompts()
	s.expect(t, s.send(text), code)
	must.Equal(t, s.Status().Draft.Text, text)
	must.Equal(t, s.lab.Prompts(), before)
	must.Equal(t, strings.Contains(s.Screen(), text), false)
}

func (s *seat) expect(t *testing.T, got, want notices.Code) {
	t.Helper()
	if got != want {
		t.Fatalf("got code %q, want %q, on this screen:\n%s", got, want, s.Screen())
	}
}

func (s *seat) unsee(t *testing.T, text string) {
	t.Helper()
	s.Await(t, "the end of "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

// clipboard is held by a test that uses the desktop's one clipboard.
var clipboard sync.Mutex

func pasted() string {
	text, _ := exec.Command("xclip", "-o", "-selection", "clipboard").Output()
	return string(text)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
