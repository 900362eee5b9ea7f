//go:build linux

package paste

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"earshot/agents"
	"earshot/agents/claude"
	"earshot/agents/gemini"
	"earshot/agents/link"
	"earshot/agents/terminal"
	"earshot/internal/control"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// attached are the sessions of ownTray, by folder.
var attached sync.Map

// ownTray makes this process the tray of the desktop's runtime folder, so that a test can call a Session itself.
var ownTray = sync.OnceValue(func() error {
	server, err := control.Listen()
	if err != nil {
		return err
	}
	tray := link.Tray{Notify: func(error) {}, Terminals: &link.Terminals{}, Mods: &link.Mods{}}
	hub := terminal.NewHub(terminal.Config{
		Agents: []terminal.Agent{claude.Agent{}, gemini.Agent{}}, Wrappers: tray.Terminals, Mods: tray.Mods,
		Attach: func(s agents.Session) { attached.Store(s.Info().Folder, s) },
	})
	tray.Terminals.Changed, tray.Mods.Changed = hub.LinksChanged, hub.LinksChanged
	streams := map[string]func(context.Context, io.ReadWriteCloser){link.Stream: tray.Serve}
	go func() { _ = server.Serve(context.Background(), nil, streams) }()
	return hub.Start(context.Background())
})

// ownLab returns a lab that `earshot setup` has connected to ownTray.
func ownLab(t testing.TB, k kind) *agentlab.Lab {
	must.Equal(t, ownTray(), nil)
	lab := agentlab.New(t, k.Agent)
	setup := exec.Command(program.Binary(t), "setup", k.Name, "--yes", "--no-alias")
	setup.Env = append(slices.Clone(lab.Env), "XDG_RUNTIME_DIR="+lab.Home) // ownTray takes no commands
	must.Equal(t, setup.Run(), nil)
	lab.Env = append(lab.Env, "XDG_RUNTIME_DIR="+os.Getenv("XDG_RUNTIME_DIR"))
	return lab
}

// removeMod leaves Claude Code as one that is too old for mods, which is typed into.
func removeMod(t testing.TB, lab *agentlab.Lab) {
	must.Equal(t, os.RemoveAll(filepath.Join(lab.Home, ".claude", "skills")), nil)
}

// driver calls one real agent's Session.
type driver struct {
	agents.Session
	t    testing.TB
	lab  *agentlab.Lab
	term *agentlab.Terminal // nil in an editor's panel

	mu    sync.Mutex
	state agents.State
}

// drive starts the agent in a terminal.
func drive(t testing.TB, lab *agentlab.Lab, term *agentlab.Terminal, command ...string) *driver {
	term.Run(t, lab.Folder, command...)
	term.AwaitAgent(t)
	return follow(t, lab, term)
}

// follow waits until the lab's session can be written to.
func follow(t testing.TB, lab *agentlab.Lab, term *agentlab.Terminal) *driver {
	d := &driver{t: t, lab: lab, term: term}
	d.until("a session", func() bool {
		found, _ := attached.Load(lab.Folder)
		d.Session, _ = found.(agents.Session)
		return d.Session != nil && !d.Info().CopyOnly
	})
	go func() {
		for state := range d.States() {
			d.mu.Lock()
			d.state = state
			d.mu.Unlock()
		}
	}()
	return d
}

func (d *driver) now() agents.State {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.state
}

func (d *driver) until(what string, met func() bool) {
	d.t.Helper()
	if d.term == nil {
		desktop.Await(d.t, what, met)
		return
	}
	d.term.Await(d.t, what, func(string) bool { return met() })
}

// call gives a method of the session a context that ends, so that a lost acknowledgement fails the test.
func (d *driver) call(method func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(d.t.Context(), desktop.Patience)
	defer cancel()
	return method(ctx)
}

func (d *driver) submit(text string) error {
	return d.call(func(ctx context.Context) error { return d.Submit(ctx, text) })
}

func (d *driver) command(name string) error {
	return d.call(func(ctx context.Context) error { return d.Command(ctx, name) })
}

func (d *driver) ok(err error) {
	d.t.Helper()
	if err != nil && d.term != nil {
		d.t.Fatalf("%v, on this screen:\n%s", err, d.term.Screen())
	}
	must.Equal(d.t, err, nil)
}

// begin sends a prompt with this script, and returns once the model has it and its turn is known.
func (d *driver) begin(text string, script ...agentlab.Step) {
	d.t.Helper()
	turn := d.now().Turn().Number
	d.lab.Next(script...)
	d.ok(d.submit(text))
	d.until("the prompt", func() bool { return slices.Contains(d.lab.Prompts(), text) && d.now().Turn().Number > turn })
}

func (d *driver) ends(ending agents.Kind, text string) {
	d.t.Helper()
	d.until("the turn's end", func() bool { return d.now().Turn().Ending != "" })
	must.Equal(d.t, d.now().Turn(), agents.Turn{Number: d.now().Turn().Number, Plan: d.now().Turn().Plan, Ending: ending, Text: text})
}

// turn checks that the model gets text, once and alone.
func (d *driver) turn(text string) {
	d.t.Helper()
	before := len(d.lab.Prompts())
	d.begin(text, agentlab.Reply("Finished."))
	d.ends(agents.TurnCompleted, "Finished.")
	must.Equal(d.t, d.lab.Prompts()[before:], []string{text})
}

func (d *driver) stop() {
	d.t.Helper()
	d.ok(d.call(d.Stop))
	d.ends(agents.TurnInterrupted, "")
}

// request waits for a question or an approval.
func (d *driver) request() agents.Request {
	d.t.Helper()
	d.until("a request", func() bool { return len(d.now().Requests) > 0 })
	return d.now().Requests[0]
}
