// Package backends wires the agents' adapters together, for the tray and for the bridge. It needs no display, sound or cgo.
package backends

import (
	"context"
	"io"
	"maps"
	"runtime"
	"slices"

	"earshot/agents"
	"earshot/agents/claude"
	"earshot/agents/codex"
	"earshot/agents/gemini"
	"earshot/agents/link"
	"earshot/agents/terminal"
)

// hasAgentAPIs is false where we cannot check who is behind Codex's socket, and OpenCode's plugin cannot check us.
const hasAgentAPIs = runtime.GOOS != "windows"

// formerStreams are how the programs of releases before the link reach the tray.
var formerStreams = map[string]string{"acp": "earshot acp", "run": "earshot run", "opencode": "OpenCode"}

// hooked are the agents that call `earshot hook`, by the name that they give it.
var hooked = map[string]terminal.Agent{"claude": claude.Agent{}, "gemini": gemini.Agent{}}

// Streams are the control socket's raw connections, by name.
type Streams = map[string]func(context.Context, io.ReadWriteCloser)

// Listener is who the back ends report to. Its functions must not block.
type Listener struct {
	Attach func(agents.Session)
	Notify func(error)
	// Wrappers is filled in, and Moved is called when one of them reports its focus.
	Wrappers *link.Terminals
	Moved    func()
}

// Start follows this user's agents until ctx ends. Only the holder of the control socket may call it, and must offer the streams.
func Start(ctx context.Context, l Listener) Streams {
	mods := &link.Mods{}
	hub := terminal.NewHub(terminal.Config{
		Agents: slices.Collect(maps.Values(hooked)), Wrappers: l.Wrappers, Mods: mods, Attach: l.Attach,
	})
	mods.Changed = hub.LinksChanged
	l.Wrappers.Changed = func() {
		hub.LinksChanged()
		l.Moved()
	}
	if err := hub.Start(ctx); err != nil {
		l.Notify(err)
	}
	if hasAgentAPIs {
		go codex.Follow(ctx, codex.Home(), l.Attach, l.Notify)
	}

	tray := link.Tray{Attach: l.Attach, Notify: l.Notify, Terminals: l.Wrappers, Mods: mods}
	offered := Streams{link.Stream: tray.Serve}
	for name, program := range formerStreams {
		offered[name] = func(_ context.Context, stream io.ReadWriteCloser) { tray.TurnAway(program, stream) }
	}
	return offered
}
