package assistant

import (
	"strings"

	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/view"
)

// heardTurn is a turn with its meaning.
type heardTurn struct {
	call.Turn
	grammar.Reading
	text string
	// dictates is true if no model stands between its words and the draft.
	dictates bool
	// edits is true if "scratch that", "clear the draft" and "hang up" are ours to carry out, because no model can.
	edits bool
	// command is true once the turn has been taken as an order to Earshot rather than as something said.
	command bool
	// answers is true if it was taken as a reply to the agent's question.
	answers bool
	outcome *outcome
}

func joinSegments(segments []string) (text string) {
	for _, segment := range segments {
		text = grammar.Join(text, strings.TrimSpace(segment))
	}
	return text
}

func (a *Assistant) read(turn call.Turn, result *outcome) *heardTurn {
	text := joinSegments(turn.Segments)
	return &heardTurn{Turn: turn, text: text, Reading: grammar.Read(text, a.Preferences().SendPhrases), outcome: result}
}

// judge acts on one turn of the user's, in the same way on every binding.
func (a *Assistant) judge(d *desk, t *heardTurn) {
	if t.Kind == grammar.Empty {
		t.outcome.settle(nil)
		return
	}
	t.command = true
	if a.answersOurQuestion(d, t) {
		return
	}
	if t.answers = a.answersAgent(d, t); t.answers {
		return
	}
	// A question raised by this very turn, through the model, is not voided by its trailing transcript.
	if d.send.state != view.SendAsking || !d.send.since.After(t.Started) || t.Kind == grammar.Refusal {
		a.cancelConsent(d)
	}
	interrupted := d.interrupted
	d.interrupted = ""
	switch {
	case t.Kind == grammar.Send:
		a.commanded(d, t)
	case t.Kind == grammar.Doubtful:
		a.nearMiss(d, t)
	case t.Kind == grammar.Refusal:
		a.cancelSend(d)
		a.concludeDictation(d, t, t.Body, view.SendCancelled.Err())
	case t.Kind == grammar.Undo && t.edits:
		a.conclude(t.outcome, view.DraftUndone.Wrap(a.undo(d, bySpeech)))
	case t.Kind == grammar.Clear && t.edits:
		a.conclude(t.outcome, view.DraftCleared.Wrap(a.edit(d, "", bySpeech)))
	case t.Kind == grammar.HangUp && t.edits:
		if active := a.Calls.Active(); active != nil && !t.Late && !t.Overlapped {
			active.End(nil)
		}
		t.outcome.settle(nil)
	case interrupted != "" && t.Kind == grammar.No:
		a.conclude(t.outcome, view.SendCancelled.Err())
	default:
		t.command = false
		a.concludeDictation(d, t, grammar.Resume(interrupted, t.text), nil)
	}
}

func (a *Assistant) concludeDictation(d *desk, t *heardTurn, words string, result error) {
	if t.dictates {
		if err := a.dictate(d, words); err != nil {
			result = err
		}
	}
	a.conclude(t.outcome, result)
}

// answersOurQuestion takes a turn that replies to "send this?". Only one that began after the question can.
func (a *Assistant) answersOurQuestion(d *desk, t *heardTurn) bool {
	if d.send.state != view.SendAsking || d.send.since.After(t.Started) {
		return false
	}
	alone := t.Body == ""
	switch {
	case t.Kind == grammar.Yes, t.Kind == grammar.Send && alone:
		a.authorise(d, command{turn: t.Turn, confirms: true}, t.outcome)
	case t.Kind == grammar.Doubtful && alone:
		a.ask(d, d.offered(), t.outcome)
	case t.Kind == grammar.No:
		a.cancelConsent(d)
		a.conclude(t.outcome, view.SendCancelled.Err())
	default:
		return false
	}
	return true
}

func (a *Assistant) commanded(d *desk, t *heardTurn) {
	c := command{turn: t.Turn, afterWords: t.Body != ""}
	if c.afterWords && !t.edits {
		// "Also add a test. Send it.": the model has yet to put those words in the draft.
		if talk := a.modelFor(d); talk != nil {
			talk.awaitDraft(c, t.outcome)
			return
		}
	}
	if t.dictates || (t.edits && !t.Overlapped) {
		if err := a.dictate(d, t.Body); err != nil {
			a.conclude(t.outcome, err)
			return
		}
	}
	a.authorise(d, c, t.outcome)
	// The user may only have paused in mid-sentence, and then these words belong in the draft after all.
	switch words := strings.TrimSpace(strings.TrimPrefix(t.text, t.Body)); {
	case !t.dictates:
	case d.send.state == view.SendCountdown:
		d.send.words = words
	case t.Followed && !d.send.underWay():
		d.interrupted = words
	}
}

// nearMiss asks "send this?". A dictated phrase stays in the draft unless the answer is yes.
func (a *Assistant) nearMiss(d *desk, t *heardTurn) {
	offer := d.draft.text
	if t.dictates {
		offer = grammar.Join(offer, t.Body)
		if err := a.dictate(d, t.text); err != nil {
			a.conclude(t.outcome, err)
			return
		}
	}
	if t.command = t.Body == ""; t.Late || blank(offer) {
		t.outcome.settle(nil)
		return
	}
	a.ask(d, offer, t.outcome)
}
