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
	"earshot/agents/terminal"
	"earshot/agents/terminal/wrapper"
	"earshot/app/cli"
	"earshot/internal/control"
)

const wrapperStream = "run"

// hooked are the agents that call `earshot hook`, by the name that they give it.
var hooked = map[string]terminal.Agent{"claude": claude.Agent{}, "gemini": gemini.Agent{}}

func terminalCommands() cli.Terminals {
	return cli.Terminals{
		Hook: func(name string) {
			if agent, known := hooked[name]; known {
				terminal.Hook(agent, os.Stdin, os.Stdout)
			}
		},
		Run: func(command []string) (int, error) {
			return wrapper.Run(command, func(ctx context.Context) (io.ReadWriteCloser, error) {
				return control.OpenStream(ctx, wrapperStream)
			})
		},
	}
}

// terminals follows the sessions that run in terminals, and which of them is in front.
type terminals struct {
	core  *core
	focus *focus.Tracker
}

func (t *terminals) attach(session agents.Session) { t.core.assistant.Attach(t.focus.Follow(session)) }

// start begins work that ends with ctx, and adds its control-socket streams. It comes before any attach.
func (t *terminals) start(ctx context.Context, offered streams) {
	c, wrappers := t.core, &wrapper.Registry{}
	t.focus = focus.New(wrappers)
	go t.focus.Run(ctx, func(ids []string) { c.loop.Post(func() { c.assistant.InFront(ids) }) })

	hub := terminal.NewHub(terminal.Config{
		Agents: slices.Collect(maps.Values(hooked)), Wrappers: wrappers, Attach: t.attach,
	})
	wrappers.Changed = func() {
		hub.WrappersChanged()
		t.focus.Moved()
	}
	offered[wrapperStream] = wrappers.Serve
	if err := hub.Start(ctx); err != nil {
		c.notify(err)
	}
}
