package agentlab

import "maps"

// OpenCode speaks the chat dialect.
var OpenCode = Agent{
	Name:    "opencode",
	acpArgs: []string{"acp"},
	configure: func(modelURL string) ([]string, map[string]object) {
		env := []string{
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
			"OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true",
		}
		return env, map[string]object{".config/opencode/opencode.json": {
			"model":      "lab/m",
			"permission": object{"edit": "ask"},
			"provider": object{"lab": object{
				"npm":     "@ai-sdk/openai-compatible",
				"options": object{"baseURL": modelURL + "/v1", "apiKey": "dummy"},
				"models":  object{"m": object{"tool_call": true}},
			}},
		}}
	},
	tools: func(step Step) toolCall {
		switch step.kind {
		case writeFile:
			return toolCall{"write", object{"filePath": step.path, "content": step.text}}
		case plan:
			return toolCall{"todowrite", todos(step, "content", object{"priority": "medium"})}
		default:
			return toolCall{"question", questions(step, nil)}
		}
	},
}

// Gemini is Gemini CLI.
var Gemini = Agent{
	Name:    "gemini",
	acpArgs: []string{"--acp"},
	configure: func(modelURL string) ([]string, map[string]object) {
		env := []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + modelURL}
		return env, map[string]object{".gemini/settings.json": {
			"security": object{"auth": object{"selectedType": "gemini-api-key"}, "folderTrust": object{"enabled": false}},
			"model":    object{"name": "gemini-2.5-pro"},
			"privacy":  object{"usageStatisticsEnabled": false},
			"general":  object{"enableAutoUpdate": false},
		}}
	},
	tools: func(step Step) toolCall {
		switch step.kind {
		case writeFile:
			return toolCall{"write_file", object{"file_path": step.path, "content": step.text}}
		case plan:
			return toolCall{"write_todos", todos(step, "description", nil)}
		default:
			return toolCall{"ask_user", questions(step, object{"type": "choice"})}
		}
	},
}

func todos(step Step, textKey string, extra object) object {
	var list []object
	status := "in_progress"
	for _, text := range step.items {
		todo := object{textKey: text, "status": status}
		maps.Copy(todo, extra)
		list, status = append(list, todo), "pending"
	}
	return object{"todos": list}
}

func questions(step Step, extra object) object {
	var options []object
	for _, label := range step.items {
		options = append(options, object{"label": label, "description": label})
	}
	question := object{"question": step.text, "header": "Question", "options": options}
	maps.Copy(question, extra)
	return object{"questions": []object{question}}
}
