package app

import (
	"context"
	"io"
	"maps"
	"os"
	"slices"

	"earshot/agents"
	"earshot/agents/claude"
	"earshot/agents/focus"
	"earshot/agents/gemini"
	"earshot/agents/link"
	"earshot/agents/terminal"
	"earshot/agents/terminal/wrapper"
	"earshot/app/cli"
)

// formerStreams are how the programs of releases before the link reach the tray.
var formerStreams = map[string]string{"acp": "earshot acp", "run": "earshot run", "opencode": "OpenCode"}

// hooked are the agents that call `earshot hook`, by the name that they give it.
var hooked = map[string]terminal.Agent{"claude": claude.Agent{}, "gemini": gemini.Agent{}}

func terminalCommands() cli.Terminals {
	return cli.Terminals{
		Hook: func(name string) {
			if name == claude.RelayName {
				terminal.Relay(dialTray, os.Stdin, os.Stdout)
			} else if agent, known := hooked[name]; known {
				terminal.Hook(agent, os.Stdin, os.Stdout)
			}
		},
		Run: func(command []string) (int, error) { return wrapper.Run(command, dialTray) },
	}
}

// terminals follows the sessions that run in terminals, and which of them is in front.
type terminals struct {
	core  *core
	focus *focus.Tracker
}

func (t *terminals) attach(session agents.Session) { t.core.assistant.Attach(t.focus.Follow(session)) }

func (t *terminals) raise(ctx context.Context, id string) error { return t.focus.Raise(ctx, id) }

// start begins work that ends with ctx, and returns the control socket's streams. It comes before any attach.
func (t *terminals) start(ctx context.Context) streams {
	c, wrappers := t.core, &link.Terminals{}
	t.focus = focus.New(wrappers)
	t.focus.LookingAt = func(id string) { c.loop.Post(func() { c.assistant.LookingAt(id) }) }
	go t.focus.Run(ctx, func(ids []string) { c.loop.Post(func() { c.assistant.InFront(ids) }) })

	mods := &link.Mods{}
	hub := terminal.NewHub(terminal.Config{
		Agents: slices.Collect(maps.Values(hooked)), Wrappers: wrappers, Mods: mods, Attach: t.attach,
	})
	mods.Changed = hub.LinksChanged
	wrappers.Changed = func() {
		hub.LinksChanged()
		t.focus.Moved()
	}
	if err := hub.Start(ctx); err != nil {
		c.notify(err)
	}

	tray := link.Tray{Attach: t.attach, Notify: c.notify, Terminals: wrappers, Mods: mods}
	offered := streams{link.Stream: tray.Serve}
	for name, program := range formerStreams {
		offered[name] = func(_ context.Context, stream io.ReadWriteCloser) { tray.TurnAway(program, stream) }
	}
	return offered
}
