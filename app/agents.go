package app

import (
	"context"
	"runtime"

	"earshot/agents/claude"
	"earshot/agents/codex"
	"earshot/agents/gemini"
	"earshot/agents/opencode"
	"earshot/agents/setup"
	"earshot/app/cli"
	"earshot/app/doctor"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

// hasAgentAPIs is false where we cannot check who is behind Codex's socket, and OpenCode's plugin cannot check us.
const hasAgentAPIs = runtime.GOOS != "windows"

func knownAgents() []setup.Agent {
	if !hasAgentAPIs {
		return []setup.Agent{setup.Claude(claude.Hooks, claude.Mod), setup.Gemini(gemini.Hooks)}
	}
	return []setup.Agent{setup.Claude(claude.Hooks, claude.Mod), setup.Codex(codex.Home()), setup.Gemini(gemini.Hooks), setup.OpenCode(opencode.Plugin)}
}

func installedAgents() (agents []doctor.Agent) {
	earshot, _ := paths.Executable() // without it, no hook can be seen to name this program
	for _, standing := range setup.Inspect(knownAgents(), earshot) {
		agents = append(agents, doctor.Agent(standing))
	}
	return agents
}

func setUp(request cli.SetupRequest) error {
	earshot, err := paths.Executable()
	if err != nil {
		return err
	}
	if !hasAgentAPIs && (request.Agent == "codex" || request.Agent == "opencode") {
		return notices.PlatformUnsupported.Errorf("on Windows, reach this agent with `earshot acp`")
	}
	return setup.Run(setup.Options{
		Agents: knownAgents(),
		Only:   request.Agent, Remove: request.Remove, NoAlias: request.NoAlias,
		Earshot: earshot, Say: request.Say, Confirm: request.Confirm,
	})
}

// followCodex joins Codex's daemon whenever it runs, until ctx ends.
func (c *core) followCodex(ctx context.Context) {
	if hasAgentAPIs {
		go codex.Follow(ctx, codex.Home(), c.terminals.attach, c.notify)
	}
}
