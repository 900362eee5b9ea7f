package gemini

import (
	"cmp"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/terminal"
)

const questionTool = "ask_user"

// Agent is Gemini CLI.
type Agent struct{}

var _ terminal.KeyAnswerer = Agent{}

// Name is shown to the user.
func (Agent) Name() string { return "Gemini" }

// Commands implements terminal.Agent.
func (Agent) Commands() agents.Commands {
	return agents.Commands{Prefixes: "!/&", Words: terminal.QuitWords}
}

// SlashCommands implements terminal.Agent.
func (Agent) SlashCommands() []string { return []string{"clear", "compact", "compress", "stats"} }

// Headless recognises a run with one prompt.
func (Agent) Headless(p proc.Process) bool {
	return slices.ContainsFunc(p.Args(), func(arg string) bool {
		return arg == "-p" || arg == "--prompt" || strings.HasPrefix(arg, "--prompt=")
	})
}

// Parse reads a hook's payload.
func (Agent) Parse(raw []byte) (terminal.Report, bool) {
	var p struct {
		terminal.Payload
		Response     string `json:"prompt_response"`
		Notification string `json:"notification_type"`
		Message      string
		Details      struct{ Type, Title, Command string }
		Input        struct {
			Questions terminal.Questions
			Todos     terminal.Todos
		} `json:"tool_input"`
	}
	if !terminal.Decode(raw, &p) {
		return terminal.Report{}, false
	}
	// An approval does not name its tool, so the end of any tool closes it.
	const approval = "approval"
	r := terminal.Report{Folder: p.Folder, Transcript: p.Transcript, Alone: true}
	switch {
	case p.Event == "SessionStart":
		r.What = p.Opening()
	case p.Event == "BeforeAgent":
		r.What, r.Text = terminal.Prompted, withoutAttachments(p.Prompt)
	case p.Event == "BeforeTool" && p.Tool == questionTool:
		r.What, r.Tool = terminal.Asked, questionTool
		r.Text, r.Question = p.Input.Questions.Text(), p.Input.Questions.Question()
	case p.Event == "Notification" && p.Notification == "ToolPermission" && p.Details.Type != questionTool:
		r.What, r.Tool, r.Text = terminal.Asked, approval, cmp.Or(p.Details.Command, p.Details.Title, p.Message)
	case p.Event == "AfterTool" && p.Tool == questionTool:
		r.What, r.Tool = terminal.ToolDone, questionTool
	case p.Event == "AfterTool":
		r.What, r.Tool = terminal.ToolDone, approval
		if p.Tool == "write_todos" {
			r.Plan = p.Input.Todos.Steps()
		}
	case p.Event == "AfterAgent":
		r.What = terminal.Stopped
		if p.Response != "[no response text]" {
			r.Text = p.Response
		}
	}
	return r, r.What != ""
}
