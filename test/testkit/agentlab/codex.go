package agentlab

import (
	"fmt"
	"strconv"
	"strings"

	"earshot/agents"
)

// Codex speaks the Responses dialect, with its default model and settings, which have no tool for a Plan.
// Its first terminal starts a daemon that the others share.
var Codex = codex(false)

// CodexWithPlans has opted in to that tool.
var CodexWithPlans = codex(true)

// codexScript is the tool that takes JavaScript, from which the default model calls most of the others.
const codexScript = "exec"

const codexConfig = `model_provider = "lab"
check_for_update_on_startup = false
[model_providers.lab]
name = "lab"
base_url = %q
env_key = "LAB_KEY"
wire_api = "responses"
[tui]
animations = false
`

func codex(plans bool) Agent {
	return Agent{
		Name:  "codex",
		ready: "Astra default",
		// Otherwise Codex copies its 400 MB into every new HOME.
		packageLink: ".codex/packages/app-server-daemon/current",
		configure: func(lab *Lab) ([]string, map[string]string) {
			var config strings.Builder
			fmt.Fprintf(&config, codexConfig, lab.url+"/v1")
			if plans {
				config.WriteString("[tools.update_plan]\nenabled = true\n")
			}
			for _, folder := range lab.Folders {
				fmt.Fprintf(&config, "[projects.%q]\ntrust_level = \"trusted\"\n", folder)
			}
			return []string{"LAB_KEY=dummy"}, map[string]string{".codex/config.toml": config.String()}
		},
		tools: func(step Step) []toolCall {
			if step.kind == plan && plans {
				return useInScript("update_plan", object{"plan": step.todos("step", nil)})
			}
			return codexTools(step)
		},
	}
}

func codexTools(step Step) []toolCall {
	switch step.kind {
	case writeFile:
		return useInScript("exec_command", object{
			"cmd":                 "printf %s " + quote(step.text) + " > " + quote(step.path),
			"sandbox_permissions": "require_escalated", "justification": "Write the file?", "login": false,
		})
	case look:
		return useInScript("clock__curr_time", object{})
	case ask:
		var questions []object
		for _, part := range step.parts {
			questions = append(questions, object{"title": part.Text, "options": part.Options})
		}
		return use("request_user_input_async", object{"questions": questions})
	case askAndWait:
		return use("request_user_input", step.questions(func(i int, _ agents.Part) object { return object{"id": "part_" + strconv.Itoa(i)} }))
	case subAgent, background:
		task := "task_" + strconv.Itoa(len(step.text)) // two sub-agents cannot share a name
		return use("collaboration.spawn_agent", object{"task_name": task, "message": step.text, "fork_turns": "none"})
	default:
		return nil
	}
}

// useInScript waits for the tool however long its permission takes.
func useInScript(tool string, args object) []toolCall {
	return use(codexScript, object{"source": fmt.Sprintf("// @exec: {\"yield_time_ms\": 600000}\ntext(await tools.%s(%s))", tool, encode(args))})
}
