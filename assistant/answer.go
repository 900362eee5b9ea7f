package assistant

import (
	"context"
	"slices"
	"strings"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/assistant/grammar"
	"earshot/internal/notices"
)

const answerLimit = 15 * time.Second

func labelList(labels [][]string) string { return strings.Join(slices.Concat(labels...), ", ") }

func (s *session) answerRequest(r *request, labels [][]string) consent.Request {
	return consent.Request{Revision: s.draft.Revision(), Question: r.id, Labels: labels}
}

// chosen returns the labels that wait for a yes if there are any, and otherwise those of the parts answered so far.
func (a *Assistant) chosen(s *session, r *request) (labels [][]string, confirming bool) {
	if offer := s.consent.Offer(a.facts(s)); offer.Request.PicksLabels() {
		return offer.Request.Labels, true
	}
	return r.chosen, false
}

// answersAgent takes a turn that picks among the options of the open question.
func (a *Assistant) answersAgent(s *session, t *heardTurn) bool {
	r, err := s.questionByID("")
	if err != nil || t.Late || r.asked.After(t.Started) {
		return false
	}
	g, pick := t.grant(), grammar.Choice(t.text, r.parts())
	if open := firstUnanswered(r.chosen); !pick.Sure && open >= 0 && len(r.chosen) > 1 {
		// People answer a question of several parts one part at a time.
		if one := grammar.Choice(t.text, r.parts()[open:open+1]); one.Sure && !g.Unsure {
			pick = grammar.Pick{Labels: slices.Clone(r.chosen), Sure: true}
			pick.Labels[open] = one.Labels[0]
		}
	}
	// A voice model with tools can tell an answer with other words in it from talk about the options.
	guess := pick.Labels != nil && firstUnanswered(pick.Labels) < 0 && t.Kind == grammar.Dictation && (!pick.Extra || !t.tools)
	if !pick.Sure && !guess {
		return false
	}
	t.answers = true
	s.showCommand(t.text)
	if pick.Extra {
		// A label cannot carry a condition such as "but keep the data", so the words go as they are, or stay in the draft.
		s.showCommand("")
		_ = a.place(s, t, t.text) // what does not fit stays on show
		if r.takesOwnWords() {
			a.ask(s, s.wholeDraft(), false, t.outcome)
			return true
		}
	}
	// A bare yes may have been meant for a question of ours that has only just ended.
	g.Unsure = g.Unsure || !pick.Sure || (t.Remark && s.consent.Refusable(t.Started))
	a.pickLabels(s, r, pick.Labels, g, t.outcome)
	return true
}

func (a *Assistant) pickLabels(s *session, r *request, labels [][]string, g consent.Grant, result *outcome) {
	if firstUnanswered(labels) < 0 {
		a.authorise(s, s.answerRequest(r, labels), g, result)
		return
	}
	a.carryOut(s, s.consent.Void())
	r.chosen = labels
	a.conclude(s, result, notices.AnswerPartial.Notice())
}

func (a *Assistant) answerByHand(s *session, id string, labels []string, result *outcome) {
	r, err := s.questionByID(id)
	if err != nil {
		a.conclude(s, result, notices.Of(err))
		return
	}
	chosen, _ := a.chosen(s, r)
	// The overlay confirms with the chosen labels themselves, and two parts may share some.
	if !slices.Equal(labels, slices.Concat(chosen...)) || firstUnanswered(chosen) >= 0 {
		chosen, err = r.assign(labels)
		if err != nil && r.takesOwnWords() {
			err = notices.AnswerInvalid.Errorf("or put your own words into the draft and send that")
		}
		if err != nil {
			a.conclude(s, result, notices.Of(err))
			return
		}
	}
	a.pickLabels(s, r, chosen, byHand(), result)
}

// choose is a click on one option. It answers at once, unless a part is left or takes several.
func (a *Assistant) choose(s *session, id string, index int, label string, result *outcome) {
	r, err := s.questionByID(id)
	if err == nil && (index < 0 || index >= len(r.chosen) || !slices.Contains(r.question.Parts[index].Options, label)) {
		err = notices.AnswerInvalid.Err()
	}
	if err != nil {
		a.conclude(s, result, notices.Of(err))
		return
	}
	a.carryOut(s, s.consent.Revoke(time.Now()))
	switch picked := r.chosen[index]; {
	case !r.question.Parts[index].Multiple:
		r.chosen[index] = []string{label}
	case slices.Contains(picked, label):
		r.chosen[index] = slices.DeleteFunc(slices.Clone(picked), func(l string) bool { return l == label })
	default:
		r.chosen[index] = append(slices.Clone(picked), label)
	}
	if firstUnanswered(r.chosen) >= 0 || slices.ContainsFunc(r.question.Parts, func(p agents.Part) bool { return p.Multiple }) {
		result.settle(notices.None)
		return
	}
	a.pickLabels(s, r, slices.Clone(r.chosen), byHand(), result)
}

// answer is reached only with the user's consent to the labels.
func (a *Assistant) answer(s *session, r consent.Request, result *outcome) {
	agent, noticed := s.agent, a.notices
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
		defer cancel()
		err := agent.Answer(ctx, r.Question, r.Labels)
		a.Loop.Post(func() {
			s.consent.Answered(r.Question)
			if err != nil {
				a.conclude(s, result, notices.Of(err))
				return
			}
			quiet := a.notices == noticed // a quick agent has newer news
			a.closeRequests(s, func(open *request) bool { return open.id == r.Question })
			answered := notices.Answered.Noticef("%s", labelList(r.Labels))
			if quiet && s == a.focused {
				a.tell(s, answered)
			}
			result.settle(answered)
		})
	}()
}
