package agentlab

import (
	"path/filepath"

	"earshot/test/testkit/desktop"
)

// The ACP adapters, each around the agent's own pinned program.
var (
	ClaudeACP = adapter("claude-acp", Claude, "CLAUDE_CODE_EXECUTABLE")
	// In its default mode a model reviews permissions, so there would be no dialog to test.
	CodexACP = adapter("codex-acp", Codex, "CODEX_PATH", "INITIAL_AGENT_MODE=read-only")
	PiACP    = adapter("pi-acp", pi, "PI_ACP_PI_COMMAND")
)

// pi speaks the chat dialect. It has no default model, and no tool for plans, questions or permissions.
var pi = Agent{
	Name: "pi",
	configure: func(lab *Lab) ([]string, map[string]string) {
		return []string{"PI_OFFLINE=1"}, map[string]string{
			".pi/agent/settings.json": encode(object{"defaultProvider": "lab", "defaultModel": "m"}),
			".pi/agent/models.json": encode(object{"providers": object{"lab": object{
				"baseUrl": lab.url + "/v1", "api": "openai-completions", "apiKey": "dummy", "models": []object{{"id": "m"}},
			}}}),
		}
	},
	tools: func(step Step) []toolCall {
		if step.kind == writeFile {
			return use("write", object{"path": step.path, "content": step.text})
		}
		return nil
	},
}

// adapter finds its agent's program through the variable.
func adapter(name string, agent Agent, variable string, more ...string) Agent {
	return Agent{Name: name, tools: agent.tools, configure: func(lab *Lab) ([]string, map[string]string) {
		env, files := agent.configure(lab)
		return append(append(env, more...), variable+"="+filepath.Join(desktop.Tools(), "agents", "bin", agent.Name)), files
	}}
}
