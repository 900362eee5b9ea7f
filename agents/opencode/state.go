package opencode

import (
	"slices"

	"earshot/agents"
)

// state is the conversation on screen. The plugin sends it whole at every change, so a repeat says nothing
// and a tray that has just started knows all that it needs.
type state struct {
	Unrecognised bool          `json:"unrecognised"`
	Conversation string        `json:"conversation"` // empty on the home screen
	Folder       string        `json:"folder"`
	Busy         bool          `json:"busy"`       // also while only a sub-agent works
	Background   bool          `json:"background"` // only a sub-agent works
	Ending       ending        `json:"ending"`     // of the last turn, unless Busy
	Plan         []agents.Step `json:"plan"`
	Approvals    []approval    `json:"approvals"`
	Questions    []question    `json:"questions"`
}

type ending struct {
	Kind agents.Kind `json:"kind"`
	Text string      `json:"text"`
}

type approval struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

type question struct {
	ID    string `json:"id"`
	Parts []struct {
		agents.Part
		Header string `json:"header"`
	} `json:"parts"`
}

// event announces the question, or the approval that it really is.
func (q question) event() agents.Event {
	asked := &agents.Question{}
	for _, part := range q.Parts {
		if agents.IsApproval(part.Part, part.Header) {
			return agents.Event{ID: q.ID, Kind: agents.UserInputRequired, Text: part.Text}
		}
		asked.Parts = append(asked.Parts, part.Part)
	}
	return agents.Event{ID: q.ID, Kind: agents.UserInputRequired, Question: asked}
}

func (s state) question(id string) *agents.Question {
	for _, q := range s.Questions {
		if s.Busy && q.ID == id {
			return q.event().Question
		}
	}
	return nil
}

// requests are the events that announce what is open.
func (s state) requests() (open []agents.Event) {
	for _, a := range s.Approvals {
		open = append(open, agents.Event{ID: a.ID, Kind: agents.UserInputRequired, Text: a.Text})
	}
	for _, q := range s.Questions {
		open = append(open, q.event())
	}
	return open
}

// changes are the events that lead from one state to the next.
func changes(was, now state) (events []agents.Event) {
	if was.Conversation != now.Conversation {
		if was.Busy { // we shall not see that turn end
			events = append(events, agents.Event{Kind: agents.TurnInterrupted})
		}
		was = state{}
	}
	switch {
	case !was.Busy && !now.Busy:
		return events
	case !now.Busy:
		if kind := now.Ending.Kind; kind == agents.TurnCompleted || kind == agents.TurnFailed {
			return append(events, agents.Event{Kind: kind, Text: now.Ending.Text})
		}
		return append(events, agents.Event{Kind: agents.TurnInterrupted})
	case !was.Busy:
		events, was = append(events, agents.Event{Kind: agents.TurnStarted}), state{Plan: was.Plan}
	case was.Background && !now.Background:
		events = append(events, agents.Event{Kind: agents.TurnStarted})
	}
	if !slices.Equal(was.Plan, now.Plan) {
		events = append(events, agents.Event{Kind: agents.PlanUpdated, Plan: now.Plan})
	}
	for _, closed := range missing(was.requests(), now.requests()) {
		events = append(events, agents.Event{Kind: agents.UserInputResolved, Resolves: closed.ID})
	}
	return append(events, missing(now.requests(), was.requests())...)
}

// missing are those of events that others lacks.
func missing(events, others []agents.Event) []agents.Event {
	return slices.DeleteFunc(events, func(event agents.Event) bool {
		return slices.ContainsFunc(others, func(other agents.Event) bool { return other.ID == event.ID })
	})
}
