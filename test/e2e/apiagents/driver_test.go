//go:build linux

package apiagents_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"earshot/agents"
	"earshot/agents/codex"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// driver calls the Session of one real agent in tmux, with this process in the tray's place.
type driver struct {
	agents.Session
	t     testing.TB
	lab   *agentlab.Lab
	term  *agentlab.Terminal
	state atomic.Pointer[agents.State]
}

func driveCodex(t testing.TB, agent agentlab.Agent) *driver {
	lab, sessions := agentlab.New(t, agent), make(chan agents.Session, 8)
	go codex.Follow(t.Context(), filepath.Join(lab.Home, ".codex"), func(s agents.Session) { sessions <- s }, func(error) {})
	return drive(t, lab, "codex", sessions)
}

// driveOpenCode gives the plugin what the JavaScript expression makes of OpenCode's api.
func driveOpenCode(t testing.TB, api string) *driver {
	lab, sessions := agentlab.New(t, agentlab.OpenCode), make(chan agents.Session, 8)
	lab.Env = append(lab.Env, "XDG_RUNTIME_DIR="+lab.Home)
	runSetup(t, program.Binary(t), lab.Env, "opencode", "--yes")
	wrapPlugin(t, filepath.Join(lab.Home, ".config", "opencode"), api)

	must.Equal(t, os.MkdirAll(filepath.Join(lab.Home, "earshot"), 0o700), nil)
	listener, err := net.Listen("unix", filepath.Join(lab.Home, "earshot", "control.sock"))
	must.Equal(t, err, nil)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		_, _ = conn.Read(make([]byte, 64)) // it asks for the stream, and waits
		fmt.Fprintln(conn, "{}")
		link.Tray{Attach: func(s agents.Session) { sessions <- s }, Notify: func(error) {}, Terminals: &link.Terminals{}}.Serve(t.Context(), conn)
	}()
	return drive(t, lab, "opencode", sessions)
}

func wrapPlugin(t testing.TB, folder, api string) {
	must.Equal(t, os.Rename(filepath.Join(folder, "earshot.js"), filepath.Join(folder, "real.js")), nil)
	wrapper := `import real from "./real.js"; export default {id: "earshot", tui: (api) => real.tui(` + api + `)}`
	must.Equal(t, os.WriteFile(filepath.Join(folder, "earshot.js"), []byte(wrapper), 0o600), nil)
}

func drive(t testing.TB, lab *agentlab.Lab, command string, sessions <-chan agents.Session) *driver {
	d := &driver{t: t, lab: lab, term: lab.Tmux(t).Window(t)}
	d.state.Store(&agents.State{})
	d.term.Run(t, lab.Folder, command)
	d.term.AwaitAgent(t)
	d.until("a session", func(agents.State) bool { return len(sessions) > 0 })
	d.Session = <-sessions
	go func() {
		for state := range d.States() {
			d.state.Store(&state)
		}
	}()
	d.until("what it can do", func(now agents.State) bool { return now.Info.Steers && now.Info.Stops })
	return d
}

func (d *driver) now() agents.State { return *d.state.Load() }

func (d *driver) until(what string, met func(agents.State) bool) agents.State {
	d.t.Helper()
	var now agents.State
	defer func() {
		if d.t.Failed() {
			d.t.Logf("the state is %+v, and the prompts are %q", now, d.lab.Prompts())
		}
	}()
	d.term.Await(d.t, what, func(string) bool {
		now = d.now()
		return met(now)
	})
	return now
}

// want calls a method of the session with a context that ends, so that a lost acknowledgement fails the test.
func (d *driver) want(code notices.Code, method func(context.Context) error) {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.t.Context(), desktop.Patience)
	defer cancel()
	must.Code(d.t, method(ctx), code)
}

func (d *driver) submit(text string) func(context.Context) error {
	return func(ctx context.Context) error { return d.Submit(ctx, text) }
}

func (d *driver) command(name string) func(context.Context) error {
	return func(ctx context.Context) error { return d.Command(ctx, name) }
}

func (d *driver) answer(asked agents.Request, labels ...[]string) func(context.Context) error {
	return func(ctx context.Context) error { return d.Answer(ctx, asked.ID, labels) }
}

// begin sends a prompt with this script, and returns its turn's number once the model has it.
func (d *driver) begin(text string, script ...agentlab.Step) int {
	d.t.Helper()
	turn := d.now().Turn().Number + 1
	d.lab.Next(script...)
	d.want("", d.submit(text))
	d.until("the prompt", func(now agents.State) bool { return d.heard(text) > 0 && now.Turn().Number == turn })
	return turn
}

// heard counts the prompts that hold text.
func (d *driver) heard(text string) int {
	return len(slices.DeleteFunc(d.lab.Prompts(), func(prompt string) bool { return !strings.Contains(prompt, text) }))
}

func (d *driver) ends(turn int, ending agents.Kind, text string) agents.State {
	d.t.Helper()
	now := d.until("the turn's end", func(now agents.State) bool { return now.Turn().Number >= turn && !now.Working() })
	must.Equal(d.t, now.Turn(), agents.Turn{Number: turn, Plan: now.Turn().Plan, Ending: ending, Text: text})
	return now
}

func (d *driver) request() agents.Request {
	d.t.Helper()
	return d.until("a request", func(now agents.State) bool { return len(now.Requests) > 0 }).Requests[0]
}
