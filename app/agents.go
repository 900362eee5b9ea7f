package app

import (
	"context"
	"time"

	"earshot/agents"
	"earshot/agents/setup"
	"earshot/app/backends"
	"earshot/app/doctor"
	"earshot/internal/platform/paths"
)

func installedAgents() (agents []doctor.Agent) {
	earshot, _ := paths.Executable() // without it, no hook can be seen to name this program
	for _, standing := range setup.Inspect(backends.Known(), earshot) {
		agents = append(agents, doctor.Agent(standing))
	}
	return agents
}

func (c *core) attach(session agents.Session) { c.assistant.Attach(c.focus.Follow(session)) }

// followAgents follows the sessions, and which of them is in front, until ctx ends. It returns the control socket's streams.
func (c *core) followAgents(ctx context.Context) backends.Streams {
	c.focus.LookingAt = func(id string) { c.loop.Post(func() { c.assistant.LookingAt(id) }) }
	c.focus.HostShows = func(ids []string, since time.Time) { c.loop.Post(func() { c.assistant.HostShows(ids, since) }) }
	go c.focus.Run(ctx, func(ids []string) { c.loop.Post(func() { c.assistant.InFront(ids) }) })
	return backends.Start(ctx, backends.Listener{Attach: c.attach, Notify: c.notify, Wrappers: c.wrappers, Moved: c.focus.Moved})
}
