package assistant

import (
	"cmp"

	"earshot/internal/view"
)

// Snapshot is everything visible but the microphone, the bindings and the hotkeys.
func (a *Assistant) Snapshot() view.Snapshot {
	d := a.focused
	s := view.Snapshot{
		Call:       a.Calls.View(),
		Sessions:   make([]view.Session, len(a.desks)),
		Draft:      view.Draft{Text: d.draft.text, Revision: d.draft.revision},
		Send:       view.Send{State: cmp.Or(d.send.state, view.SendIdle), Text: d.send.text, Since: d.send.since, Until: d.send.until},
		Transcript: view.Transcript{User: d.heard},
		Question:   d.questionView(),
		Plan:       d.plan,
		Notice:     a.notice,
	}
	for i, each := range a.desks {
		s.Sessions[i] = view.Session{
			ID: each.info.ID, Name: each.info.Name(), State: each.state(),
			CopyOnly: each.info.CopyOnly, HasDraft: !blank(each.draft.text), Gone: each.gone,
		}
		if each == d {
			s.Session = &s.Sessions[i]
		}
	}
	if c := a.talk; c != nil && (c.desk == d || c.voiceOnly) {
		s.Transcript = view.Transcript{User: cmp.Or(joinSegments(c.call.Interim()), c.desk.heard), Assistant: c.call.Reply()}
	}
	if d.note != "" {
		s.Note = &view.Note{Text: d.note}
	}
	// An open microphone is never out of sight.
	s.Dismissed = a.dismissed && s.Call.Mode != view.ModeHandsFree
	return s
}

func (d *desk) questionView() *view.Question {
	r := d.question()
	if r == nil {
		return nil
	}
	question := &view.Question{ID: r.id, Confirming: !r.confirming.IsZero()}
	for i, part := range r.question.Parts {
		question.Parts = append(question.Parts,
			view.QuestionPart{Text: part.Text, Options: part.Options, Multiple: part.Multiple, Chosen: r.chosen[i]})
	}
	return question
}
