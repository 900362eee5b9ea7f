package assistant

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"earshot/agents"
	"earshot/assistant/grammar"
	"earshot/internal/loop"
	"earshot/internal/view"
)

const answerLimit = 15 * time.Second

// request is an agent's open question or, without one, an approval that only the user can give in the agent.
type request struct {
	id       string
	question *agents.Question
	asked    time.Time
	chosen   [][]string
	// confirming is when we showed an unclear choice and asked for a yes; zero if we did not.
	confirming time.Time
	// dictated is true if the unclear words are the draft's last edit.
	dictated  bool
	answering bool
	timer     loop.Timer
}

// question returns the session's one open request if Earshot may answer it.
func (d *desk) question() *request {
	if len(d.requests) != 1 || d.requests[0].question == nil || d.info.CopyOnly {
		return nil
	}
	r := d.requests[0]
	if len(r.question.Parts) == 0 || slices.ContainsFunc(r.question.Parts, func(p agents.Part) bool { return len(p.Options) == 0 }) {
		return nil
	}
	return r
}

func (d *desk) questionByID(id string) (*request, error) {
	if r := d.question(); r != nil && !r.answering && (id == "" || id == r.id) {
		return r, nil
	}
	return nil, view.QuestionGone.Err()
}

func (r *request) parts() (parts []grammar.Part) {
	for _, part := range r.question.Parts {
		parts = append(parts, grammar.Part{Options: part.Options, Multiple: part.Multiple})
	}
	return parts
}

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
		return nil, view.AnswerInvalid.Err()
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

// answersAgent takes a turn that picks among the options of the open question, or confirms such a pick.
func (a *Assistant) answersAgent(d *desk, t *heardTurn) bool {
	r, err := d.questionByID("")
	if err != nil || t.Late || r.asked.After(t.Started) {
		return false
	}
	trusted := t.trusted()
	if asked := !r.confirming.IsZero() && !r.confirming.After(t.Started); asked && t.Kind == grammar.Yes {
		a.settleChoice(d, r, r.chosen, trusted, t.outcome)
		return true
	} else if asked && (t.Kind == grammar.No || t.Kind == grammar.Refusal) {
		a.stopConfirming(d)
		t.outcome.settle(nil)
		return true
	}
	labels, sure := grammar.Choice(t.text, r.parts())
	if open := firstUnanswered(r.chosen); !sure && open >= 0 && len(r.chosen) > 1 {
		// People answer a question of several parts one part at a time.
		if one, plain := grammar.Choice(t.text, r.parts()[open:open+1]); plain && trusted {
			labels, sure = slices.Clone(r.chosen), true
			labels[open] = one[0]
		}
	}
	guess := labels != nil && firstUnanswered(labels) < 0 && t.Kind == grammar.Dictation && t.edits
	if !sure && !guess {
		return false
	}
	// Words that only might be an answer are dictation until the user says otherwise.
	dictated := !sure && t.dictates && a.dictate(d, t.text) == nil
	a.settleChoice(d, r, labels, sure && trusted, t.outcome)
	r.dictated = dictated
	return true
}

// trusted reports whether the turn is surely the user's own, whole and recent.
func (t *heardTurn) trusted() bool {
	return !t.Unsure && !t.Overlapped && !t.Late && time.Since(t.Ended) <= consentLapse
}

func (a *Assistant) settleChoice(d *desk, r *request, labels [][]string, sure bool, result *outcome) {
	if r.dictated && sure {
		_ = a.undo(d, bySpeech) // there is an edit to undo
	}
	a.cancelConsent(d)
	r.chosen = labels
	switch {
	case firstUnanswered(labels) >= 0:
		a.conclude(result, view.AnswerPartial.Err())
	case sure:
		a.answer(d, r, result)
	default:
		r.confirming = time.Now()
		r.timer.Set(a.Loop, askLapse, func() { a.stopConfirming(d) })
		a.conclude(result, view.AnswerConfirm.Errorf("%s", strings.Join(slices.Concat(labels...), ", ")))
	}
}

// stopConfirming forgets an unclear choice.
func (a *Assistant) stopConfirming(d *desk) {
	for _, r := range d.requests {
		if r.confirming.IsZero() {
			continue
		}
		r.timer.Stop()
		r.confirming, r.chosen, r.dictated = time.Time{}, make([][]string, len(r.chosen)), false
		a.Retract(view.AnswerConfirm)
	}
}

func (a *Assistant) answerByHand(d *desk, id string, labels []string, result *outcome) {
	r, err := d.questionByID(id)
	if err != nil {
		a.conclude(result, err)
		return
	}
	chosen := r.chosen
	// The overlay confirms with the chosen labels themselves, and two parts may share some.
	if !slices.Equal(labels, slices.Concat(chosen...)) || firstUnanswered(chosen) >= 0 {
		if chosen, err = r.assign(labels); err != nil {
			a.conclude(result, err)
			return
		}
	}
	a.settleChoice(d, r, chosen, true, result)
}

// choose is a click on one option. It answers at once, unless a part is left or takes several.
func (a *Assistant) choose(d *desk, id string, index int, label string, result *outcome) {
	r, err := d.questionByID(id)
	if err == nil && (index < 0 || index >= len(r.chosen) || !slices.Contains(r.question.Parts[index].Options, label)) {
		err = view.AnswerInvalid.Err()
	}
	if err != nil {
		a.conclude(result, err)
		return
	}
	a.cancelConsent(d)
	switch picked := r.chosen[index]; {
	case !r.question.Parts[index].Multiple:
		r.chosen[index] = []string{label}
	case slices.Contains(picked, label):
		r.chosen[index] = slices.DeleteFunc(slices.Clone(picked), func(l string) bool { return l == label })
	default:
		r.chosen[index] = append(slices.Clone(picked), label)
	}
	if firstUnanswered(r.chosen) >= 0 || slices.ContainsFunc(r.question.Parts, func(p agents.Part) bool { return p.Multiple }) {
		result.settle(nil)
		return
	}
	a.answer(d, r, result)
}

func (a *Assistant) answer(d *desk, r *request, result *outcome) {
	r.answering = true
	session, labels, noticed := d.session, slices.Clone(r.chosen), a.notices
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
		defer cancel()
		err := session.Answer(ctx, r.id, labels)
		a.Loop.Post(func() {
			r.answering = false
			if err != nil {
				a.conclude(result, err)
				return
			}
			a.closeRequests(d, func(open *request) bool { return open == r })
			answered := view.Answered.Errorf("%s", strings.Join(slices.Concat(labels...), ", "))
			if a.notices == noticed && d == a.focused { // a quick agent has newer news
				a.Notify(answered)
			}
			result.settle(answered)
		})
	}()
}
