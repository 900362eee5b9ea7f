package claude

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/terminal"
	"earshot/internal/lazy"
)

const questionTool = "AskUserQuestion"

// Agent is Claude Code.
type Agent struct{}

var _ terminal.HookAnswerer = Agent{}

// Name is shown to the user.
func (Agent) Name() string { return "Claude" }

// Commands implements terminal.Agent.
func (Agent) Commands() agents.Commands {
	return agents.Commands{Prefixes: "!/&", Words: terminal.QuitWords}
}

// SlashCommands leaves out those that are skills, which may bring permissions of their own.
func (Agent) SlashCommands() []string { return []string{"clear", "compact", "context", "init"} }

// InEditor recognises the copy that the VS Code extension runs.
func (Agent) InEditor(p proc.Process) bool {
	return p.Getenv("CLAUDE_CODE_ENTRYPOINT") == "claude-vscode"
}

// Headless recognises print mode.
func (Agent) Headless(p proc.Process) bool {
	return slices.ContainsFunc(p.Args(), func(arg string) bool { return arg == "-p" || arg == "--print" })
}

type payload struct {
	terminal.Payload
	SubAgent    string                    `json:"agent_id"`
	LastMessage string                    `json:"last_assistant_message"`
	Error       string                    `json:"error"`
	Background  []struct{ Status string } `json:"background_tasks"`
	Input       struct {
		Questions    terminal.Questions
		Todos        terminal.Todos
		File         string `json:"file_path"`
		Command, URL string
		TaskID       string
		Subject      string
		Status       agents.StepStatus
	} `json:"tool_input"`
	Response struct{ Task struct{ ID string } } `json:"tool_response"`
}

// Parse reads a hook's payload.
func (Agent) Parse(raw []byte) (terminal.Report, bool) {
	var p payload
	if !terminal.Decode(raw, &p) {
		return terminal.Report{}, false
	}
	r := terminal.Report{Folder: p.Folder, Transcript: p.Transcript, SubAgent: p.SubAgent != ""}
	switch p.Event {
	case "SessionStart":
		r.What = p.Opening()
	case "UserPromptSubmit":
		r.What, r.Text = terminal.Prompted, p.Prompt
		r.Automatic = strings.HasPrefix(p.Prompt, "<task-notification>")
	case "PermissionRequest":
		r.What, r.Tool, r.Text = terminal.Asked, p.call(), p.call()
		if p.Tool == questionTool {
			r.Text, r.Question = p.Input.Questions.Text(), p.Input.Questions.Question()
		}
	case "PostToolUse":
		r.What, r.Tool = terminal.ToolDone, p.call()
		r.Plan, r.Task = p.plan()
	case "PostToolUseFailure":
		r.What, r.Tool = terminal.ToolDone, p.call()
	case "Stop":
		r.What, r.Text = terminal.Stopped, p.LastMessage
		r.Background = slices.ContainsFunc(p.Background, func(task struct{ Status string }) bool {
			return !slices.Contains([]string{"completed", "failed", "killed"}, task.Status)
		})
	case "StopFailure":
		r.What, r.Text = terminal.Failed, cmp.Or(p.LastMessage, p.Error)
	}
	return r, r.What != "" && (!r.SubAgent || r.What == terminal.Asked || r.What == terminal.ToolDone)
}

// pasteTag is put around a paste that Claude Code has folded.
var pasteTag = lazy.Regexp(`</?pasted_content[^>]*>`)

// Quotes compares the whole prompt. Claude Code leaves its @ mentions as they are.
func (Agent) Quotes(heard, prompt string) bool {
	return terminal.SameText(pasteTag().ReplaceAllString(heard, ""), pasteTag().ReplaceAllString(prompt, ""))
}

// call names a tool call by what it acts on, because a permission request carries no id.
func (p payload) call() string {
	const length = 300 // bytes
	subject := cmp.Or(p.Input.Questions.Text(), p.Input.File, p.Input.Command, p.Input.URL)
	call := strings.TrimSpace(p.Tool + " " + subject)
	return strings.ToValidUTF8(call[:min(len(call), length)], "")
}

func (p payload) plan() ([]agents.Step, *terminal.Task) {
	switch step := (agents.Step{Text: p.Input.Subject, Status: p.Input.Status}); p.Tool {
	case "TodoWrite":
		return p.Input.Todos.Steps(), nil
	case "TaskCreate":
		return nil, &terminal.Task{ID: p.Response.Task.ID, Step: step}
	case "TaskUpdate":
		return nil, &terminal.Task{ID: p.Input.TaskID, Step: step, Deleted: step.Status == "deleted"}
	default:
		return nil, nil
	}
}

// Reply answers a question. The same reply would approve any other tool, so it is made for this one alone.
func (Agent) Reply(raw []byte, labels [][]string) []byte {
	var p payload
	var whole struct {
		Input map[string]json.RawMessage `json:"tool_input"`
	}
	if !terminal.Decode(raw, &p) || p.Event != "PermissionRequest" || p.Tool != questionTool || json.Unmarshal(raw, &whole) != nil {
		return nil
	}
	question := p.Input.Questions.Question()
	if whole.Input == nil || question.Check(labels) != nil {
		return nil
	}
	answers := map[string]string{}
	for i, part := range question.Parts {
		answers[part.Text] = strings.Join(labels[i], ", ")
	}
	whole.Input["answers"], _ = json.Marshal(answers)
	input, _ := json.Marshal(whole.Input)
	return []byte(`{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow","updatedInput":` + string(input) + "}}}\n")
}
