package assistant

import (
	"context"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/notices"
)

const (
	noteMaterial    = 12_000 // characters
	noteInstruction = 2_000
	organiseLimit   = 3 * time.Minute
)

// Notes is a text model and the user's notes folder.
type Notes interface {
	// Organise condenses material into Markdown. It is called off the loop.
	Organise(ctx context.Context, instruction, material string) (string, error)
	// Save writes an accepted note for the project in a folder, and returns its path. It is called off the loop.
	Save(project, note string) (string, error)
	// Excerpt returns the latest accepted notes for a project, bounded.
	Excerpt(project string) string
}

func (c *conversation) organizeNotes(given arguments, result *outcome) {
	a, s, notes := c.assistant, c.session, c.assistant.Preferences().Notes
	switch {
	case notes == nil:
		a.conclude(s, result, notices.ActionRefused.Notice())
		return
	case s.noteBusy:
		a.conclude(s, result, notices.NoteBusy.Notice())
		return
	}
	s.noteBusy = true
	material := noteMaterialFrom(s.draft.Text(), c.call.Discussion())
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), organiseLimit)
		defer cancel()
		note, err := notes.Organise(ctx, bounded.Opening(given.Instruction, noteInstruction), material)
		a.Loop.Post(func() {
			s.noteBusy = false
			if err == nil {
				s.note = note
			}
			if proposed := notices.NoteProposed.Unless(err); s == a.focused {
				a.report(s, news{about: topicNote, notice: proposed, spoken: proposed.Code.English()})
			}
		})
	}()
	a.conclude(s, result, notices.NoteStarted.Notice())
}

// noteMaterialFrom gives the draft up to half of the room, and the end of the discussion the rest.
func noteMaterialFrom(draft, discussion string) string {
	head := "Draft:\n" + bounded.Opening(draft, noteMaterial/2) + "\n\nDiscussion:\n"
	said, room := []rune(discussion), noteMaterial-len([]rune(head))
	return head + string(bounded.Last(said, room))
}

func (a *Assistant) acceptNote(s *session, result *outcome) {
	notes, note, project := a.Preferences().Notes, s.note, s.info.Project()
	switch {
	case note == "" || notes == nil:
		a.conclude(s, result, notices.NoteNone.Notice())
		return
	case s.noteBusy:
		a.conclude(s, result, notices.NoteBusy.Notice())
		return
	}
	s.noteBusy = true
	go func() {
		path, err := notes.Save(project, note)
		a.Loop.Post(func() {
			s.noteBusy = false
			if err != nil {
				a.conclude(s, result, notices.Of(err))
				return
			}
			s.note = ""
			a.conclude(s, result, notices.NoteSaved.Noticef("%s", path))
		})
	}()
}

func (a *Assistant) discardNote(s *session) error {
	if s.note == "" {
		return notices.NoteNone.Err()
	}
	s.note = ""
	a.Retract(notices.NoteProposed)
	return nil
}
