package assistant

import (
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// keepLapse is how long the words of a command stay on show. Later, "keep that" is meant for the agent.
const keepLapse = 30 * time.Second

// commandWords are the words of the last turn that were taken as a command.
type commandWords struct {
	text  string
	until time.Time
	// saidTo is the session that had the focus, if the words moved it.
	saidTo *session
	// resumesAt is the draft's revision after a dictated send command, which may prove to be the start of a sentence.
	resumesAt uint64
	// editedAt is the revision that the command made of before, which comes back if the words were no command after all.
	editedAt uint64
	before   string
	// correction is on offer to be remembered.
	correction *protocol.Correction
	language   *languageQuestion
}

func (s *session) showCommand(text string) {
	s.command = commandWords{text: text, until: time.Now().Add(keepLapse)}
}

// expireWords lets go of the words outside the draft once they are no longer news.
func (a *Assistant) expireWords(s *session, now time.Time) {
	if !now.Before(s.command.until) {
		s.command = commandWords{}
	}
	if len(a.conversations) == 0 {
		s.undrafted.ForgetDiscussion(now.Add(-consent.StaleDraft))
	}
}

func (a *Assistant) draftChanged(s *session, by draft.Author) {
	if s == a.focused {
		a.dismissed = false
		a.focus.use(s.info.ID)
	}
	if r := s.question(); r != nil && draft.Blank(s.draft.Text()) {
		r.overDraft = false
	}
	if c := a.modelFor(s); c != nil && by != draft.ByModel {
		c.call.Inform(describeDraft(s.draft))
	}
}

func (a *Assistant) editByHand(s *session, cmd protocol.Command) (err error) {
	before := s.draft.Revision()
	switch cmd.Op {
	case protocol.OpDraftSet:
		err = s.draft.Set(cmd.Text, draft.ByHand)
		if err == nil {
			s.undrafted.ForgetDiscussion(time.Now()) // it was on show while the user edited
		}
	case protocol.OpDraftClear:
		err = a.clear(s, draft.ByHand)
	case protocol.OpDraftUndo:
		err = a.undo(s, draft.ByHand)
	case protocol.OpDraftKeep:
		err = a.keepByHand(s)
	case protocol.OpDraftAsSaid:
		err = notices.DraftChanged.Err()
		if cmd.Revision == 0 || cmd.Revision == before {
			err = a.putBack(s, cmd.Part, draft.ByHand)
		}
	case protocol.OpDraftTake:
		err = a.takeDraft(s, cmd.ID)
	case protocol.OpDraftRecall:
		err = a.recall(s, cmd.ID, draft.ByHand)
	}
	if s.draft.Revision() != before {
		s.draft.MarkRewritten() // spoken words that a click put in are an edit too
		a.carryOut(s, s.consent.Void())
	}
	return err
}

// clear takes the undrafted words with it, so that an undo brings them back too.
func (a *Assistant) clear(s *session, by draft.Author) error {
	_ = s.draft.Append(s.undrafted.Take()) // what does not fit goes in next
	return s.draft.Set("", by)
}

func (a *Assistant) undo(s *session, by draft.Author) error {
	if queue := s.consent.Queue(); len(queue) > 0 && s.draft.JustParked() {
		a.carryOut(s, s.consent.Revoke(time.Now()))
		a.carryOut(s, s.consent.Remove(queue[len(queue)-1].Number))
		return nil
	}
	if by == draft.BySpeech && !s.undoableByVoice() {
		return notices.NothingToUndo.Err()
	}
	return s.draft.Undo(by)
}

// undoableByVoice is false where an undo would cross a send, because the words are then meant for the agent.
func (s *session) undoableByVoice() bool {
	switch {
	case len(s.consent.Queue()) > 0 && s.draft.JustParked():
		return true
	case s.consent.Unconfirmed(s.draft.Text()) == s.draft.Text() && s.draft.Text() != "":
		return false
	}
	by, found := s.draft.LastAuthor()
	return found && by != draft.BySend
}

// keepByHand puts the words that wait outside the draft into it or, if there are none, those of the last command.
func (a *Assistant) keepByHand(s *session) error {
	switch {
	case s.undrafted.Any():
		return a.dictate(s, s.undrafted.Take())
	case s.draft.Overflowing():
		return notices.DraftTooLong.Err()
	}
	return a.keepCommand(s)
}

// keepCommand puts the words of the last command into the draft, after any that were said before them.
// If they moved the focus, it goes back with them.
func (a *Assistant) keepCommand(s *session) error {
	if said := s.command; said.saidTo != nil && a.switchTo(said.saidTo.info.ID) == nil {
		s.command, s = commandWords{}, a.focused
		s.showCommand(said.text)
	}
	if s.command.editedAt != 0 && s.command.editedAt == s.draft.Revision() {
		s.draft.Revert(s.command.before)
	}
	words := draft.Join(s.undrafted.Take(), s.command.text)
	s.command = commandWords{}
	return a.dictate(s, words)
}

func (a *Assistant) takeDraft(to *session, id string) error {
	from := a.find(id)
	switch {
	case from == nil:
		return notices.SessionUnknown.Err()
	case from == to:
		return nil
	case from.consent.Delivery().State == consent.Delivering:
		return notices.SendPending.Err()
	case draft.Blank(from.draft.Text()):
		return notices.DraftEmpty.Err()
	}
	if err := to.draft.Set(draft.Paragraphs(to.draft.Text(), from.draft.Text()), draft.ByHand); err != nil {
		return err
	}
	a.Retract(notices.DraftWaiting)
	_ = from.draft.Set("", draft.ByHand) // nothing is too long for that
	return a.dictate(to, from.undrafted.Take())
}
