package terminal

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"earshot/agents"
)

// Payload is the part of a hook's input that the agents spell alike.
type Payload struct {
	Event      string `json:"hook_event_name"`
	Folder     string `json:"cwd"`
	Transcript string `json:"transcript_path"`
	Source     string `json:"source"`
	Prompt     string `json:"prompt"`
	Tool       string `json:"tool_name"`
}

// Decode fills what it can: any tool may use a field's name for another type.
func Decode(payload []byte, into any) bool {
	err := json.Unmarshal(payload, into)
	_, mismatch := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mismatch
}

// Opening is what a SessionStart hook means.
func (p Payload) Opening() HookKind {
	if p.Source == "clear" {
		return Cleared
	}
	return Opened
}

// Questions is the input of an agent's question tool.
type Questions []struct {
	Question    string
	Header      string
	Type        string
	MultiSelect bool
	Options     []struct{ Label, Description string }
}

// Question puts them in our terms. It is nil if they ask for an approval.
func (q Questions) Question() *agents.Question {
	question := &agents.Question{}
	for _, asked := range q {
		part := agents.Part{Text: asked.Question, Multiple: asked.MultiSelect, FreeText: true}
		switch asked.Type {
		case "yesno":
			part.Options, part.Multiple = []string{"Yes", "No"}, false
		case "", "choice":
			for _, option := range asked.Options {
				part.Options = append(part.Options, option.Label)
				part.Descriptions = append(part.Descriptions, option.Description)
			}
			if strings.Join(part.Descriptions, "") == "" {
				part.Descriptions = nil
			}
		}
		if agents.IsApproval(part, asked.Header) {
			return nil
		}
		question.Parts = append(question.Parts, part)
	}
	return question
}

// Text is the first thing asked.
func (q Questions) Text() string {
	if len(q) == 0 {
		return ""
	}
	return q[0].Question
}

// Todos is the input of a tool that sets the whole plan.
type Todos []struct {
	Content, Description string
	Status               agents.StepStatus
}

// Steps leaves out what was cancelled, and is never nil.
func (t Todos) Steps() []agents.Step {
	steps := []agents.Step{}
	for _, todo := range t {
		switch text := cmp.Or(todo.Content, todo.Description); todo.Status {
		case agents.StepInProgress, agents.StepCompleted:
			steps = append(steps, agents.Step{Text: text, Status: todo.Status})
		case "cancelled":
		default:
			steps = append(steps, agents.Step{Text: text, Status: agents.StepPending})
		}
	}
	return steps
}
