package backends

import (
	"earshot/agents/claude"
	"earshot/agents/codex"
	"earshot/agents/gemini"
	"earshot/agents/opencode"
	"earshot/agents/setup"
	"earshot/app/cli/agentcmd"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

// Known are the agents that can be set up on this system.
func Known() []setup.Agent {
	if !hasAgentAPIs {
		return []setup.Agent{setup.Claude(claude.Hooks, claude.Mod), setup.Gemini(gemini.Hooks)}
	}
	return []setup.Agent{setup.Claude(claude.Hooks, claude.Mod), setup.Codex(codex.Home()), setup.Gemini(gemini.Hooks), setup.OpenCode(opencode.Plugin)}
}

// SetUp is `earshot setup`.
func SetUp(request agentcmd.SetupRequest) error {
	earshot, err := paths.Executable()
	if err != nil {
		return err
	}
	if !hasAgentAPIs && (request.Agent == "codex" || request.Agent == "opencode") {
		return notices.PlatformUnsupported.Errorf("on Windows, reach this agent with `earshot acp`")
	}
	return setup.Run(setup.Options{
		Agents: Known(),
		Only:   request.Agent, Remove: request.Remove, NoAlias: request.NoAlias,
		Earshot: earshot, Say: request.Say, Confirm: request.Confirm,
	})
}
