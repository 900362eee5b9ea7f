package agents

import (
	"slices"
	"strings"

	"earshot/internal/notices"
)

// Question is what the agent asks, in one or more parts.
type Question struct {
	Parts []Part `json:"parts"`
}

// Part is one thing asked. With neither Options nor FreeText it can only be answered in the agent.
type Part struct {
	Text    string   `json:"text"`
	Options []string `json:"options"`
	// Descriptions is empty, or has one for each option.
	Descriptions []string `json:"descriptions,omitempty"`
	Multiple     bool     `json:"multiple,omitempty"`
	// FreeText is true if the agent also takes the user's own words. They are given as the part's only label.
	FreeText bool `json:"free_text,omitempty"`
	// Header is the agent's own heading, from a program that leaves IsApproval to the tray.
	Header string `json:"header,omitempty"`
}

// A larger question is too much to show and to match speech against.
const (
	QuestionEntries = 128 // parts and options
	QuestionBytes   = 32 << 10
)

// Fits reports whether it is within those bounds. One that is not is answered in the agent, as a label cannot be cut.
func (q *Question) Fits() bool {
	entries, size := len(q.Parts), 0
	for _, part := range q.Parts {
		entries += len(part.Options)
		for _, text := range slices.Concat(part.Options, part.Descriptions, []string{part.Text, part.Header}) {
			size += len(text)
		}
	}
	return entries <= QuestionEntries && size <= QuestionBytes
}

// Check accepts labels that answer every part, with its own options and each at most once, or with free text.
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

// OwnWords returns the free text that answers the part, if the labels are that and none of its options.
func (p Part) OwnWords(labels []string) (text string, found bool) {
	if !p.FreeText || len(labels) != 1 || slices.Contains(p.Options, labels[0]) || strings.TrimSpace(labels[0]) == "" {
		return "", false
	}
	return labels[0], true
}

func (p Part) answeredBy(labels []string) bool {
	if _, found := p.OwnWords(labels); found {
		return true
	}
	for i, label := range labels {
		if !slices.Contains(p.Options, label) || slices.Contains(labels[:i], label) {
			return false
		}
	}
	return len(labels) == 1 || (p.Multiple && len(labels) > 1)
}
