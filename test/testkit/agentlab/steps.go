package agentlab

import (
	"maps"

	"earshot/agents"
)

// Step is one move of the model: a reply, which ends the turn, or a use of the agent's tools.
type Step struct {
	kind  stepKind
	text  string // the reply, the file's content or the sub-agent's task
	path  string // of the file
	parts []agents.Part

	items     []string // the plan's steps
	done      int      // how many of them are complete
	firstTask int      // the first one's number among all of the session's

	call toolCall // set once the step is being played
}

type stepKind int

const (
	reply stepKind = iota
	writeFile
	plan
	ask
	hold
	fail
	subAgent
	background
	childReport
	look
	askAndWait
)

// Refusal is the message of the error that Fail gives.
const Refusal = "LAB_MODEL_REFUSES"

// A sub-agent's task carries its own script, so that it never takes a step of its parent's.
const (
	childMark = "lab sub-agent reports: "
	heldMark  = "when released: "
	writeMark = "after writing: "
	// childCall is the id of a sub-agent's own use of a tool, by which its result is known.
	childCall = "call_of_a_sub_agent"
)

// Reply ends the turn with a message.
func Reply(text string) Step { return Step{kind: reply, text: text} }

// WriteFile has the agent write a file, for which it asks permission. The path is absolute.
func WriteFile(path, content string) Step { return Step{kind: writeFile, path: path, text: content} }

// Plan has the agent set a plan whose first step is in progress.
func Plan(steps ...string) Step { return Step{kind: plan, items: steps} }

// Progress repeats the last Plan with its first done steps complete, and the next in progress.
func Progress(done int, steps ...string) Step { return Step{kind: plan, items: steps, done: done} }

// Ask has the agent ask a multiple-choice question. OpenCode and Gemini CLI have no such tool under ACP.
func Ask(question string, labels ...string) Step {
	return AskParts(agents.Part{Text: question, Options: labels})
}

// AskParts is Ask with several parts, or with several picks, which Codex does not offer.
func AskParts(parts ...agents.Part) Step { return Step{kind: ask, parts: parts} }

// AskAndWait is AskParts with the tool that Codex has in Plan mode. Its usual one lets the script go on at once.
func AskAndWait(parts ...agents.Part) Step { return Step{kind: askAndWait, parts: parts} }

// Look has Claude Code, Codex or OpenCode use a tool that needs no permission, so that the turn has another step.
func Look() Step { return Step{kind: look} }

// Hold keeps the next step back until Model.Release.
func Hold() Step { return Step{kind: hold} }

// Fail answers with an error, and so does every retry until the next prompt.
func Fail() Step { return Step{kind: fail} }

// SubAgent has the agent start a sub-agent, whose whole work is a one-line report.
// Codex and Claude Code go on without it, and Claude Code then passes the report on as a prompt, which takes the next script.
func SubAgent(report string) Step { return Step{kind: subAgent, text: childMark + report} }

// Background is a SubAgent that reports only after Model.Release, for the agents that go on without it.
func Background(report string) Step {
	return Step{kind: background, text: childMark + heldMark + report}
}

// BackgroundWrite is a Background whose sub-agent, once released, asks permission to write a file.
func BackgroundWrite(path string) Step { return Background(writeMark + path) }

func (s Step) status(index int) agents.StepStatus {
	switch {
	case index < s.done:
		return agents.StepCompleted
	case index == s.done:
		return agents.StepInProgress
	default:
		return agents.StepPending
	}
}

func (s Step) todos(textKey string, extra object) (list []object) {
	for i, text := range s.items {
		todo := object{textKey: text, "status": s.status(i)}
		maps.Copy(todo, extra)
		list = append(list, todo)
	}
	return list
}

// questions are in the shape that the agents share, with what extra adds to each part.
func (s Step) questions(extra func(index int, part agents.Part) object) object {
	var list []object
	for i, part := range s.parts {
		options := []object{}
		for at, label := range part.Options {
			description := label
			if part.Descriptions != nil {
				description = part.Descriptions[at]
			}
			options = append(options, object{"label": label, "description": description})
		}
		question := object{"question": part.Text, "header": "Question", "options": options}
		maps.Copy(question, extra(i, part))
		list = append(list, question)
	}
	return object{"questions": list}
}
