package app

import (
	"context"
	"io"
	"runtime"

	"earshot/agents/claude"
	"earshot/agents/codex"
	"earshot/agents/gemini"
	"earshot/agents/opencode"
	"earshot/agents/setup"
	"earshot/app/cli"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

// hasSideDoors is false where we cannot check who is behind Codex's socket, and OpenCode's plugin cannot check us.
const hasSideDoors = runtime.GOOS != "windows"

func setupCommands() cli.Setup { return cli.Setup{Run: setUp} }

func knownAgents() []setup.Agent {
	if !hasSideDoors {
		return []setup.Agent{setup.Claude(claude.Hooks), setup.Gemini(gemini.Hooks)}
	}
	return []setup.Agent{setup.Claude(claude.Hooks), setup.Codex(codex.Home()), setup.Gemini(gemini.Hooks), setup.OpenCode(opencode.Plugin)}
}

func setUp(request cli.SetupRequest) error {
	earshot, err := paths.Executable()
	if err != nil {
		return err
	}
	if !hasSideDoors && (request.Agent == "codex" || request.Agent == "opencode") {
		return notices.PlatformUnsupported.Errorf("on Windows, reach this agent with `earshot acp`")
	}
	return setup.Run(setup.Options{
		Agents: knownAgents(),
		Only:   request.Agent, Remove: request.Remove, NoAlias: request.NoAlias,
		Earshot: earshot, Say: request.Say, Confirm: request.Confirm,
	})
}

// openSideDoors joins the agents that have an interface of their own, until ctx ends.
func (c *core) openSideDoors(ctx context.Context, offered streams) {
	if !hasSideDoors {
		return
	}
	notify := func(err error) { c.loop.Post(func() { c.assistant.Notify(notices.Of(err)) }) }
	offered[opencode.Stream] = func(ctx context.Context, stream io.ReadWriteCloser) {
		opencode.Serve(ctx, stream, c.terminals.attach, notify)
	}
	go codex.Follow(ctx, codex.Home(), c.terminals.attach, notify)
}
