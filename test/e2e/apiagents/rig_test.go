//go:build linux

// Package apiagents_test runs the real binary with the real Codex and OpenCode, and `earshot setup` with the others.
package apiagents_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

// rig is one agent's lab beside a running tray. Its agents serve a whole series of steps.
type rig struct {
	*program.Program
	t   testing.TB
	lab *agentlab.Lab
}

// seat is a terminal with an agent, and the id of its session.
type seat struct {
	*agentlab.Terminal
	folder, id string
}

func newRig(t testing.TB, agent agentlab.Agent) *rig {
	r := &rig{Program: program.New(t), t: t, lab: agentlab.New(t, agent)}
	r.lab.Env = append(r.lab.Env, r.Env...)
	r.Env = append(r.Env, "CODEX_HOME="+filepath.Join(r.lab.Home, ".codex"))
	runSetup(t, program.Binary(t), r.lab.Env, agent.Name, "--yes")
	r.Start()
	return r
}

func runSetup(t testing.TB, earshot string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.Command(earshot, append([]string{"setup"}, args...)...)
	cmd.Env = env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// launch starts the agent under a second shell, so that a test can freeze it without bash taking the terminal back.
func (r *rig) launch(term *agentlab.Terminal, folder string) *seat {
	term.Run(r.t, folder, r.lab.Command("sh", "-c", `"$0"; :`).Args...)
	return &seat{Terminal: term, folder: folder}
}

func live(s protocol.Snapshot) []protocol.Session {
	return slices.DeleteFunc(slices.Clone(s.Sessions), func(session protocol.Session) bool { return session.Gone })
}

// join waits for the agent and for the one session in its folder.
func (r *rig) join(s *seat) *seat {
	r.t.Helper()
	s.AwaitAgent(r.t)
	r.find(s)
	return s
}

func (r *rig) find(s *seat) {
	r.t.Helper()
	r.Await("one session in "+s.folder, func(now protocol.Snapshot) bool {
		found := slices.DeleteFunc(live(now), func(session protocol.Session) bool { return !strings.HasSuffix(session.Name, filepath.Base(s.folder)) })
		if len(found) == 1 {
			s.id = found[0].ID
		}
		return len(found) == 1
	})
}

func (r *rig) do(cmd protocol.Command) {
	r.t.Helper()
	must.Equal(r.t, r.Do(cmd), "")
}

func (r *rig) focus(s *seat) {
	r.t.Helper()
	r.do(protocol.Command{Op: protocol.OpSessionFocus, ID: s.id})
	r.Await("the focus", func(now protocol.Snapshot) bool { return now.Session != nil && now.Session.ID == s.id })
	r.Forget()
}

// send drafts text and says "send it". The script is what the model will make of it.
func (r *rig) send(text string, script ...agentlab.Step) {
	r.t.Helper()
	r.Forget()
	r.lab.Next(script...)
	r.do(protocol.Command{Op: protocol.OpDraftSet, Text: text})
	r.do(protocol.Command{Op: protocol.OpSay, Text: "send it"})
	r.AwaitNotice(notices.Sent)
}

func (r *rig) awaitDone(message string) {
	r.t.Helper()
	done := r.AwaitNotice(notices.AgentDone)
	must.Contain(r.t, done.Notice.Text, message)
	r.AwaitSession(protocol.SessionIdle)
}

func (r *rig) count(code notices.Code) int {
	return len(slices.DeleteFunc(r.Notices(), func(raised notices.Code) bool { return raised != code }))
}

// prompts runs a step and checks what the model was given in it.
func (r *rig) prompts(step func(), want ...string) {
	r.t.Helper()
	before := len(r.lab.Prompts())
	step()
	must.Equal(r.t, r.lab.Prompts()[before:], append([]string{}, want...))
}

// step names a part of the series in the log. The parts share their agents, so the first failure ends them all.
func (r *rig) step(name string, run func()) {
	r.t.Helper()
	r.t.Log(name)
	run()
}
