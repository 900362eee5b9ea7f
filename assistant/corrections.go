package assistant

import (
	"slices"
	"strings"
	"unicode/utf8"

	"earshot/assistant/consent"
	"earshot/assistant/correction"
	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// correctionIn returns the edit that a turn asks for, if the draft is what the user can be speaking of.
func (a *Assistant) correctionIn(s *session, t *heardTurn) correction.Edit {
	delivery := s.consent.Delivery().State
	said := t.text
	if t.endsInSend() {
		said = t.Body
	}
	switch {
	case t.Kind != grammar.Dictation && !t.endsInSend() && (t.Kind != grammar.Refusal || delivery != consent.Idle):
	case delivery == consent.Delivering, s.consent.MayRepeat(s.draft.Text()): // it is meant for the agent
	case s.draft.Overflowing(), s.undrafted.Open(): // the last words are not in the draft yet
	case t.Overlapped, s.draft.Times().ByModel.After(t.Started):
	default:
		edit := correction.Read(said, s.draft.Text(), func(heard string) string {
			written, _ := a.rules(s, t).Apply(heard)
			return written
		})
		if t.endsInSend() && edit.Kind != correction.Replace { // "Delete the last word. Send it." may be a whole request
			break
		}
		if edit.Kind != correction.Remember || s.command.correction != nil {
			return edit
		}
	}
	return correction.Edit{}
}

func (t *heardTurn) endsInSend() bool { return t.Kind == grammar.Send || t.Kind == grammar.Doubtful }

// correctAndAsk carries out a correction. A send in the same turn asks, because nobody has seen the result.
func (a *Assistant) correctAndAsk(s *session, t *heardTurn, edit correction.Edit) {
	report := a.correct(s, t, edit)
	if t.endsInSend() && !t.Late && report.Code == notices.DraftCorrected {
		a.ask(s, s.wholeDraft(), false, t.outcome)
		return
	}
	a.conclude(s, t.outcome, report)
}

// correct carries out a spoken correction.
func (a *Assistant) correct(s *session, t *heardTurn, edit correction.Edit) notices.Notice {
	s.showCommand(t.text)
	text, before := s.draft.Text(), s.draft.Revision()
	old := text[edit.Start:edit.End]
	heardAs := old
	if at := slices.IndexFunc(s.draft.Respelt(), func(r draft.Respelling) bool { return r.Start == edit.Start && r.End == edit.End }); at >= 0 {
		heardAs = s.draft.Respelt()[at].Said
	}
	if err := s.draft.Set(edit.Apply(text), draft.BySpeech); err != nil {
		return notices.Of(err)
	}
	if s.draft.Revision() != before {
		s.command.editedAt, s.command.before = s.draft.Revision(), text
	}
	switch edit.Kind {
	case correction.Unclear:
		return notices.CorrectionUnclear.Noticef("%s", old)
	case correction.StartOver:
		return notices.DraftCleared.Notice()
	case correction.Delete:
		return notices.DraftCorrected.Noticef("Deleted: %s", strings.TrimSpace(old))
	case correction.Break:
		return notices.None
	}
	if edit.Misheard != "" && !t.typed && !strings.EqualFold(heardAs, edit.Misheard) {
		s.command.correction = &protocol.Correction{Heard: strings.ToLower(heardAs), Written: edit.Misheard}
	}
	return notices.DraftCorrected.Noticef("%s → %s", old, edit.With)
}

// rememberCorrection adds the correction on offer to the user's replacements.
func (a *Assistant) rememberCorrection(s *session, result *outcome) {
	offered := s.command.correction
	if offered == nil {
		a.conclude(s, result, notices.NothingToRemember.Notice())
		return
	}
	s.command = commandWords{}
	go func() {
		err := a.Remember(offered.Heard, offered.Written)
		a.Loop.Post(func() {
			if err != nil {
				a.conclude(s, result, notices.Of(err))
				return
			}
			a.conclude(s, result, notices.CorrectionRemembered.Noticef("%s → %s", offered.Heard, offered.Written))
		})
	}()
}

// putBack undoes the respelling with the given number, counted from 1, or with 0 those of the last turn that had any.
func (a *Assistant) putBack(s *session, number int, by draft.Author) error {
	all := s.draft.Respelt()
	switch {
	case len(all) == 0, number < 0, number > len(all):
		return notices.NothingRespelt.Err()
	case number == 0:
		return s.draft.PutBack(s.draft.LastRespelt(), by)
	}
	return s.draft.PutBack(all[number-1:number], by)
}

func (s *session) respeltView() (view []protocol.Respelling) {
	text, bytes, characters := s.draft.Text(), 0, 0
	for _, r := range s.draft.Respelt() {
		characters += utf8.RuneCountInString(text[bytes:r.Start])
		bytes = r.Start
		view = append(view, protocol.Respelling{At: characters, Text: text[r.Start:r.End], Said: r.Said})
	}
	return view
}
