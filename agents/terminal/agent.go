// Package terminal reaches agents that have no interface of their own. It learns what they do from
// their hooks, and writes to them through a mod, or by a guarded paste into their tmux pane or their `earshot run`.
//
// Hook and Relay run as `earshot hook`, and a Hub in the tray. An Agent supplies all that differs between programs.
package terminal

import (
	"context"
	"strings"
	"time"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/screen"
)

// Agent is one agent program's hooks, state and screen. It is also a HookAnswerer or a KeyAnswerer.
type Agent interface {
	// Name is shown to the user.
	Name() string
	// Parse reads a hook's payload. It reports false for one that means nothing to us.
	Parse(payload []byte) (Report, bool)
	// Headless reports whether a process takes no prompts from its terminal.
	Headless(p proc.Process) bool
	// Journal names the file that changes with the agent's state, given the transcript that its hooks name.
	Journal(p proc.Process, transcript string) string
	// Status covers what no hook tells, such as Esc. look returns an empty screen if there is no way to see it.
	Status(journal string, look func() screen.Screen) Status
	// Composer finds where the user types, in the screen and the journal.
	Composer(journal string, s screen.Screen) Composer
	// Commands are the prompts that must be escaped.
	Commands() agents.Commands
	// SlashCommands are those that may be run by voice. None changes a permission or leaves a dialog open.
	SlashCommands() []string
	// Pastes turns text, which has no control characters, into pastes that the agent takes literally.
	Pastes(text string) []string
	// Quotes reports whether what a prompt hook has told of is this prompt, whole, and no other.
	Quotes(heard, prompt string) bool
}

// QuitWords end an agent, or show its help, when they are the whole prompt.
var QuitWords = []string{"exit", "quit", ":q", ":q!", ":wq", ":wq!", "?"}

// Titled is an agent whose sessions can be given a name.
type Titled interface {
	Title(journal string) string
}

// Embeddable is an agent that an editor may show in a panel of its own, with no terminal.
type Embeddable interface {
	InEditor(p proc.Process) bool
}

// HookAnswerer answers a question through the hook that announced it.
type HookAnswerer interface {
	// Reply is what the hook prints. It is nil unless the payload is a question and the labels are among its own.
	Reply(payload []byte, labels [][]string) []byte
}

// KeyAnswerer answers a question at the keyboard.
type KeyAnswerer interface {
	Answer(ctx context.Context, press Press, question agents.Question, labels [][]string) error
}

// Press presses a key once the screen satisfies when, and fails if it does not do so soon.
type Press func(ctx context.Context, key screen.Key, when func(screen.Screen) bool) error

// HookKind says what happened in the agent.
type HookKind string

// The values travel between processes, which may be of different versions, so they never change.
const (
	Opened   HookKind = "opened"
	Cleared  HookKind = "cleared" // a new conversation in the same process
	Prompted HookKind = "prompted"
	Asked    HookKind = "asked" // a question, or with none an approval
	ToolDone HookKind = "tool_done"
	Stopped  HookKind = "stopped"
	Failed   HookKind = "failed"
)

// Report is the part of a hook's payload that the tray needs.
type Report struct {
	What       HookKind `json:"what"`
	Folder     string   `json:"folder,omitempty"`
	Transcript string   `json:"transcript,omitempty"`
	// Text is the prompt, the last message, the failure or what needs approval.
	Text string `json:"text,omitempty"`
	// Tool is the same in the Asked and the ToolDone of one call.
	Tool     string           `json:"tool,omitempty"`
	Question *agents.Question `json:"question,omitempty"`
	// Alone means that this dialog replaces any other.
	Alone bool `json:"alone,omitempty"`
	// SubAgent reports may ask and resolve, and say nothing about the turn or the plan.
	SubAgent bool `json:"sub_agent,omitempty"`
	// Automatic means that the agent wrote this prompt itself, to pass on what its background work has done.
	Automatic bool `json:"automatic,omitempty"`
	// Background means that work goes on after this stop.
	Background bool `json:"background,omitempty"`
	// Plan replaces the plan, and Task changes one step of it.
	Plan []agents.Step `json:"plan,omitzero"`
	Task *Task         `json:"task,omitempty"`
}

// Task is a change to one step. Empty fields stay as they are.
type Task struct {
	ID string `json:"id"`
	agents.Step
	Deleted bool `json:"deleted,omitempty"`
}

// Activity is what an agent is doing, by its own account.
type Activity int

// Unknown changes nothing.
const (
	Unknown Activity = iota
	Idle
	Busy
	Waiting
)

// Status is an agent's state, read from outside.
type Status struct {
	Activity Activity
	// Since is zero for what was read off the screen, whose changes nobody announces.
	Since time.Time
	// Asking means that it waits for an answer rather than an approval.
	Asking bool
	// Ending is how the last turn ended, for an agent whose stop hook does not say. Its Kind may be empty.
	Ending agents.Event
}

// ComposerState says whether the agent would take a paste as a prompt.
type ComposerState int

// Only Ready is ever written to.
const (
	Unrecognised ComposerState = iota
	Ready
	Working
	Dialog
	// OtherMode is a prompt for something else, such as shell commands.
	OtherMode
)

// Composer is the place where the user types.
type Composer struct {
	State ComposerState
	Text  string
	// Clipped means that Text may be only the end of what is there, and Folded that it ends with the label of a paste.
	Clipped, Folded bool
	BeforeFold      string
	// CursorAtEnd means that a paste would go after all of Text.
	CursorAtEnd bool
	// Inserting means that Escape would only leave vim's insert mode.
	Inserting bool
	// SubmitKey is empty unless the user has given Enter another job.
	SubmitKey screen.Key
	// PasteTakesEnter means that the agent takes an Enter just after a paste as a new line.
	PasteTakesEnter bool
}

// holds reports whether the composer shows this text and no other.
func (c Composer) holds(text string) bool {
	got, want := screen.Squeeze(c.Text), screen.Squeeze(text)
	return c.Text != "" && (got == want || (c.Clipped && strings.HasSuffix(want, got)))
}
