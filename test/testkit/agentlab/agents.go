package agentlab

import (
	"fmt"
	"strconv"
	"strings"

	"earshot/agents"
)

// OpenCode speaks the chat dialect.
var OpenCode = Agent{
	Name:    "opencode",
	acpArgs: []string{"acp"},
	ready:   "Ask anything",
	configure: func(lab *Lab) ([]string, map[string]string) {
		env := []string{
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
			"OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true",
		}
		return env, map[string]string{".config/opencode/opencode.json": encode(object{
			"model":      "lab/m",
			"permission": object{"edit": "ask"},
			"provider": object{"lab": object{
				"npm":     "@ai-sdk/openai-compatible",
				"options": object{"baseURL": lab.url + "/v1", "apiKey": "dummy"},
				"models":  object{"m": object{"tool_call": true}},
			}},
		})}
	},
	tools: func(step Step) []toolCall {
		switch step.kind {
		case writeFile:
			return use("write", object{"filePath": step.path, "content": step.text})
		case plan:
			return use("todowrite", object{"todos": step.todos("content", object{"priority": "medium"})})
		case ask:
			return use("question", step.questions(func(_ int, part agents.Part) object { return object{"multiple": part.Multiple} }))
		case subAgent, background:
			return use("task", object{"description": "Look around", "prompt": step.text, "subagent_type": "general"})
		default:
			return nil
		}
	},
}

// Gemini is Gemini CLI.
var Gemini = Agent{
	Name:    "gemini",
	acpArgs: []string{"--acp"},
	ready:   "Type your message",
	configure: func(lab *Lab) ([]string, map[string]string) {
		env := []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + lab.url}
		return env, map[string]string{".gemini/settings.json": encode(object{
			"security": object{"auth": object{"selectedType": "gemini-api-key"}, "folderTrust": object{"enabled": false}},
			"model":    object{"name": "gemini-2.5-pro"},
			"privacy":  object{"usageStatisticsEnabled": false},
			"general":  object{"enableAutoUpdate": false},
		})}
	},
	tools: func(step Step) []toolCall {
		switch step.kind {
		case writeFile:
			return use("write_file", object{"file_path": step.path, "content": step.text})
		case plan:
			return use("write_todos", object{"todos": step.todos("description", nil)})
		case ask:
			return use("ask_user", step.questions(func(_ int, part agents.Part) object {
				if len(part.Options) == 0 {
					return object{"type": "text", "options": []object{}}
				}
				return object{"type": "choice", "multiSelect": part.Multiple}
			}))
		case childReport:
			return use("complete_task", object{"result": object{"response": step.text}})
		default:
			return use("invoke_agent", object{"agent_name": "generalist", "prompt": step.text})
		}
	},
}

// Claude is Claude Code. It has no ACP mode.
var Claude = Agent{
	Name:  "claude",
	ready: "for shortcuts",
	configure: func(lab *Lab) ([]string, map[string]string) {
		env := []string{
			"ANTHROPIC_BASE_URL=" + lab.url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
			"DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_ENABLE_TODO_TOOLS=1", "ENABLE_TOOL_SEARCH=false",
		}
		projects := object{}
		for _, folder := range lab.Folders {
			projects[folder] = object{"hasTrustDialogAccepted": true}
		}
		return env, map[string]string{
			".claude/settings.json": encode(object{"permissions": object{"defaultMode": "default", "disableAutoMode": "disable"}}),
			".claude.json": encode(object{
				"hasCompletedOnboarding": true, "customApiKeyResponses": object{"approved": []string{"dummy"}}, "projects": projects,
			}),
		}
	},
	tools: func(step Step) []toolCall {
		switch step.kind {
		case writeFile:
			return use("Write", object{"file_path": step.path, "content": step.text})
		case plan:
			return claudeTasks(step)
		case ask:
			return use("AskUserQuestion", step.questions(func(_ int, part agents.Part) object { return object{"multiSelect": part.Multiple} }))
		case subAgent, background:
			return use("Agent", object{
				"description": "Look around", "prompt": step.text, "subagent_type": "general-purpose",
				"run_in_background": step.kind == background,
			})
		default:
			return nil
		}
	},
}

// claudeTasks makes and changes a plan one task at a time. A task's id is its number in the session.
func claudeTasks(step Step) (calls []toolCall) {
	if step.done == 0 {
		for _, text := range step.items {
			calls = append(calls, use("TaskCreate", object{"subject": text, "description": text})...)
		}
	}
	for i := range min(step.done+1, len(step.items)) {
		calls = append(calls, use("TaskUpdate", object{"taskId": strconv.Itoa(step.firstTask + i), "status": step.status(i)})...)
	}
	return calls
}

// Codex speaks the Responses dialect. It has no ACP mode, and its first terminal starts a daemon that the others share.
var Codex = Agent{
	Name:  "codex",
	ready: "lab-model default",
	// Otherwise Codex copies its 400 MB into every new HOME.
	packageLink: ".codex/packages/app-server-daemon/current",
	configure: func(lab *Lab) ([]string, map[string]string) {
		var config strings.Builder
		fmt.Fprintf(&config, codexConfig, lab.url+"/v1")
		for _, folder := range lab.Folders {
			fmt.Fprintf(&config, "[projects.%q]\ntrust_level = \"trusted\"\n", folder)
		}
		return []string{"LAB_KEY=dummy"}, map[string]string{".codex/config.toml": config.String()}
	},
	tools: func(step Step) []toolCall {
		switch step.kind {
		case writeFile:
			return use("exec_command", object{
				"cmd":                 "printf %s " + quote(step.text) + " > " + quote(step.path),
				"sandbox_permissions": "require_escalated", "justification": "Write the file?", "login": false,
			})
		case plan:
			return use("update_plan", object{"plan": step.todos("step", nil)})
		case ask:
			return use("request_user_input", step.questions(func(i int, _ agents.Part) object { return object{"id": "part_" + strconv.Itoa(i)} }))
		case subAgent, background:
			return use("multi_agent_v1.spawn_agent", object{"message": step.text})
		default:
			return nil
		}
	},
}

const codexConfig = `model = "lab-model"
model_provider = "lab"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
[model_providers.lab]
name = "lab"
base_url = %q
env_key = "LAB_KEY"
wire_api = "responses"
[tui]
animations = false
[tools.update_plan]
enabled = true
[features]
default_mode_request_user_input = true
`

func use(tool string, args object) []toolCall { return []toolCall{{tool, args}} }

// quote makes text one word of a shell command.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
