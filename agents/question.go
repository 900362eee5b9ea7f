package agents

import (
	"slices"

	"earshot/internal/notices"
)

// Question is a multiple-choice question in one or more parts.
type Question struct {
	Parts []Part `json:"parts"`
}

// Part is one thing asked. With no Options it can only be answered in the agent.
type Part struct {
	Text     string   `json:"text"`
	Options  []string `json:"options"`
	Multiple bool     `json:"multiple,omitempty"`
	// Header is the agent's own heading, from a program that leaves IsApproval to the tray.
	Header string `json:"header,omitempty"`
}

// Check accepts labels that answer every part, with its own options and each at most once.
// A nil question is an approval, or one that is no longer open, and takes no answer.
func (q *Question) Check(labels [][]string) error {
	if q == nil {
		return notices.QuestionGone.Err()
	}
	if len(labels) == 0 || !slices.EqualFunc(q.Parts, labels, Part.answeredBy) {
		return notices.AnswerInvalid.Err()
	}
	return nil
}

func (p Part) answeredBy(labels []string) bool {
	for i, label := range labels {
		if !slices.Contains(p.Options, label) || slices.Contains(labels[:i], label) {
			return false
		}
	}
	return len(labels) == 1 || (p.Multiple && len(labels) > 1)
}
