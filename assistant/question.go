package assistant

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"earshot/agents"
	"earshot/assistant/grammar"
	"earshot/internal/notices"
)

// request is an agent's open question or, without one, an approval that only the user can give in the agent.
type request struct {
	id       string
	question *agents.Question
	asked    time.Time
	// chosen holds the parts that have been answered so far.
	chosen [][]string
	// overDraft is true until the words that were there when it was asked have left the draft.
	overDraft bool
}

// question returns the session's one open request if Earshot may answer it.
func (s *session) question() *request {
	if len(s.requests) != 1 || s.requests[0].question == nil || s.info.CopyOnly {
		return nil
	}
	r := s.requests[0]
	if len(r.question.Parts) == 0 || slices.ContainsFunc(r.question.Parts, func(p agents.Part) bool { return len(p.Options) == 0 && !p.FreeText }) {
		return nil
	}
	return r
}

func (s *session) questionByID(id string) (*request, error) {
	if r := s.question(); r != nil && !s.consent.Answering(r.id) && (id == "" || id == r.id) {
		return r, nil
	}
	return nil, notices.QuestionGone.Err()
}

func (r *request) parts() (parts []grammar.Part) {
	for _, part := range r.question.Parts {
		parts = append(parts, grammar.Part{Options: part.Options, Multiple: part.Multiple})
	}
	return parts
}

// answeredBy returns the answer that a draft's text makes: the labels, if it only names them, and otherwise the text
// itself for every part that is still open. It is nil if one of those takes no free text.
func (r *request) answeredBy(text string) [][]string {
	if pick := grammar.Choice(text, r.parts()); pick.Sure && !pick.Extra {
		return pick.Labels
	}
	labels := slices.Clone(r.chosen)
	complete := firstUnanswered(labels) < 0 // the words then take the place of what was ticked
	for i, part := range r.question.Parts {
		switch {
		case len(labels[i]) > 0 && !complete:
		case !part.FreeText:
			return nil
		default:
			labels[i] = []string{text}
		}
	}
	return labels
}

// takesOwnWords reports whether a draft can answer it, whatever that says.
func (r *request) takesOwnWords() bool { return r.answeredBy("") != nil }

func firstUnanswered(labels [][]string) int {
	return slices.IndexFunc(labels, func(part []string) bool { return len(part) == 0 })
}

// assign shares a flat list of labels out among the parts, in order. Every part needs one that it offered.
func (r *request) assign(labels []string) ([][]string, error) {
	parts := r.question.Parts
	chosen := make([][]string, len(parts))
	for i, part := range parts {
		for len(labels) > len(parts)-i-1 && (len(chosen[i]) == 0 || part.Multiple) {
			at := optionIndex(part.Options, labels[0])
			if at < 0 || slices.Contains(chosen[i], part.Options[at]) {
				break
			}
			chosen[i], labels = append(chosen[i], part.Options[at]), labels[1:]
		}
	}
	if len(labels) > 0 || firstUnanswered(chosen) >= 0 {
		return nil, notices.AnswerInvalid.Err()
	}
	return chosen, nil
}

// optionIndex finds an option by its label, or by the number that the overlay shows unless labels have numbers of their own.
func optionIndex(options []string, label string) int {
	if at := slices.Index(options, label); at >= 0 {
		return at
	}
	label = strings.TrimSpace(label)
	numbered := !strings.ContainsFunc(strings.Join(options, ""), unicode.IsDigit)
	for at, option := range options {
		if strings.EqualFold(option, label) || (numbered && label == strconv.Itoa(at+1)) {
			return at
		}
	}
	return -1
}
