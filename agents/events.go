package agents

// Kind is the meaning of an event, whichever agent it came from.
type Kind string

// The values travel between processes, so they never change.
const (
	// TurnStarted may come again with no end between, when a new turn begins while background work holds the last open.
	TurnStarted   Kind = "turn_started"
	TurnCompleted Kind = "turn_completed" // Text is the agent's own last message
	TurnFailed    Kind = "turn_failed"
	// TurnInterrupted means that the user stopped the turn in the agent.
	TurnInterrupted Kind = "turn_interrupted"
	// TurnPaused means that the agent takes prompts again while its background work goes on, so it is not done.
	// Text is its last message.
	TurnPaused Kind = "turn_paused"
	// UserInputRequired has a Question, or none for a permission or plan approval.
	UserInputRequired Kind = "user_input_required"
	// UserInputResolved closes the request whose event had the id in Resolves. A turn's end closes them all.
	UserInputResolved Kind = "user_input_resolved"
	PlanUpdated       Kind = "plan_updated"
	// AgentReport is a sub-agent's output.
	AgentReport Kind = "agent_report"
	// InfoChanged means that Session.Info has a new answer.
	InfoChanged Kind = "info_changed"
)

// Event is something that happened in a session.
type Event struct {
	// ID is the same for a repeat of the same event, and differs otherwise.
	ID       string    `json:"id"`
	Kind     Kind      `json:"kind"`
	Text     string    `json:"text,omitempty"`
	Question *Question `json:"question,omitempty"` // its id is the event's
	Resolves string    `json:"resolves,omitempty"`
	Plan     []Step    `json:"plan,omitempty"` // always the whole list
}

// Visible reports whether the event may be shown at all.
func (e Event) Visible() bool { return e.Kind != AgentReport }

// Step is one entry of the agent's plan.
type Step struct {
	Text   string     `json:"text"`
	Status StepStatus `json:"status"`
}

// StepStatus is how far a step has come.
type StepStatus string

// The spellings are those that the agents share.
const (
	StepPending    StepStatus = "pending"
	StepInProgress StepStatus = "in_progress"
	StepCompleted  StepStatus = "completed"
)
