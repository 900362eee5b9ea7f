package agentlab

import (
	"strconv"
	"strings"

	"earshot/agents"
)

// OpenCode speaks the chat dialect, with its default model. It is set to ask before an edit, so that there is a dialog to test.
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
			"permission": object{"edit": "ask"},
			"provider":   object{"opencode": object{"options": object{"baseURL": lab.url + "/v1"}}},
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
		case look:
			return use("read", object{"filePath": "."})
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
		case look:
			return use("Bash", object{"command": "pwd"})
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

func use(tool string, args object) []toolCall { return []toolCall{{tool, args}} }

// quote makes text one word of a shell command.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
