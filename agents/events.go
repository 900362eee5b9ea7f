package agents

import "slices"

// Kind is the meaning of an event, whichever agent it came from.
type Kind string

// The endings travel between processes, so their values never change.
const (
	// TurnStarted may come again with no end between, when a new turn begins while background work holds the last open.
	TurnStarted   Kind = "turn_started"
	TurnCompleted Kind = "turn_completed"
	TurnFailed    Kind = "turn_failed"
	// TurnInterrupted means that the user stopped the turn in the agent.
	TurnInterrupted Kind = "turn_interrupted"
	// TurnPaused means that the agent takes prompts again while its background work goes on, so it is not done.
	TurnPaused Kind = "turn_paused"
	// UserInputRequired opens a request, and UserInputResolved closes it. A turn's end closes them all.
	UserInputRequired Kind = "user_input_required"
	UserInputResolved Kind = "user_input_resolved"
	PlanUpdated       Kind = "plan_updated"
)

// EndsTurn reports whether this is one of the ways in which a turn ends.
func (k Kind) EndsTurn() bool {
	return k == TurnCompleted || k == TurnFailed || k == TurnInterrupted || k == TurnPaused
}

// Event is one difference between two states. Its fields are those of the Turn or the Request that changed.
type Event struct {
	Kind     Kind      `json:"kind"`
	Text     string    `json:"text,omitempty"`
	Request  string    `json:"request,omitempty"`
	Question *Question `json:"question,omitempty"`
	Plan     []Step    `json:"plan,omitempty"`
}

// Changes returns the events that lead from one state of a session to a later one, whatever was skipped between them.
func Changes(was, now State) (events []Event) {
	var resolved []Event
	for _, r := range was.Requests {
		if _, open := now.Request(r.ID); !open {
			resolved = append(resolved, Event{Kind: UserInputResolved, Request: r.ID})
		}
	}
	// Between turns these come later, or the session would seem ready for a prompt before its news was told.
	if was.Working() {
		events, resolved = resolved, nil
	}
	known := was.Turn()
	for _, turn := range now.Turns {
		if turn.Number < known.Number {
			continue
		}
		if turn.Number > known.Number {
			events, known = append(events, Event{Kind: TurnStarted}), Turn{Number: turn.Number}
		}
		if !slices.Equal(turn.Plan, known.Plan) {
			events = append(events, Event{Kind: PlanUpdated, Plan: turn.Plan})
		}
		if turn.Ending != "" && (turn.Ending != known.Ending || turn.Text != known.Text || turn.Again != known.Again) {
			events = append(events, Event{Kind: turn.Ending, Text: turn.Text})
			was.Requests = nil // any that outlives the turn is announced again
		}
	}
	events = append(events, resolved...)
	for _, r := range now.Requests {
		if _, announced := was.Request(r.ID); !announced {
			events = append(events, Event{Kind: UserInputRequired, Request: r.ID, Text: r.Text, Question: r.Question})
		}
	}
	return events
}
