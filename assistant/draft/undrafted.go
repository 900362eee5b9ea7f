package draft

import (
	"slices"
	"time"

	"earshot/assistant/grammar"
	"earshot/speech/tidy"
)

// Undrafted is what the user has said to a voice model that the model has not put into the draft.
// A turn that the model has replied to without an edit is discussion, although it may still have been meant for the agent.
type Undrafted struct {
	turns   []Turn
	replied time.Time
	edit    modelEdit
}

// Turn is the part of a turn that is no command.
type Turn struct {
	Words          string
	Started, Ended time.Time
	// Echo is true if it may be the model's own voice, heard again.
	Echo bool
	// BeforeSend is true if a send command followed in the same breath, so that the user will not check the model's edit.
	BeforeSend bool

	draft string // the text when it was said
	// literal is true if only an edit that holds its words settles it.
	literal bool
}

// modelEdit is kept because a transcript can come after the edit that it led to.
type modelEdit struct {
	at            time.Time
	before, after string
	// explained is true once a turn is known that led to it.
	explained bool
}

// Add notes a turn that was said over the given draft text, unless the model has drafted it already.
func (u *Undrafted) Add(turn Turn, draft string) {
	turn.draft, turn.literal = draft, turn.BeforeSend || grammar.Restricts(turn.Words)
	if e := &u.edit; e.at.After(turn.Started) {
		turn.draft = e.before
		if grammar.Covers(e.before, e.after, turn.Words) || (!e.explained && !turn.literal) {
			e.explained = true
			return
		}
	}
	u.turns = append(u.turns, turn)
}

// Edited notes the model's edit. It settles the turns whose words it holds, and the discussion that led to it.
// An edit that holds none follows an instruction such as "make it shorter": the first turn that has had no reply.
func (u *Undrafted) Edited(before, after string, now time.Time) {
	covered := func(turn Turn) bool { return grammar.Covers(turn.draft, after, turn.Words) }
	explained := before == after || slices.ContainsFunc(u.turns, func(turn Turn) bool { return u.open(turn) && covered(turn) })
	u.turns = slices.DeleteFunc(u.turns, func(turn Turn) bool {
		switch {
		case covered(turn):
			return true
		case before == after || turn.literal:
			return false
		case !u.open(turn):
			return true
		}
		instruction := !explained
		explained = true
		return instruction
	})
	u.edit = modelEdit{at: now, before: before, after: after, explained: explained}
}

// Replied notes that the model has answered all that was said so far.
func (u *Undrafted) Replied(now time.Time) { u.replied = now }

// open reports whether the model may yet draft a turn. A turn before a send command is never mere discussion.
func (u *Undrafted) open(turn Turn) bool {
	return !turn.Echo && (turn.BeforeSend || !u.replied.After(turn.Ended))
}

// Any reports whether anything is undrafted, discussion included.
func (u *Undrafted) Any() bool { return len(u.turns) > 0 }

// Open reports whether the model may yet draft any of it.
func (u *Undrafted) Open() bool { return slices.ContainsFunc(u.turns, u.open) }

// Words returns everything as it was said.
func (u *Undrafted) Words() string { return u.words(func(Turn) bool { return true }) }

// OpenWords leaves the discussion out.
func (u *Undrafted) OpenWords() string { return u.words(u.open) }

// Discussion is the rest, without what may be an echo.
func (u *Undrafted) Discussion() string {
	return u.words(func(turn Turn) bool { return !u.open(turn) && !turn.Echo })
}

// Restore takes back what Discussion gave before a restart.
func (u *Undrafted) Restore(discussion, draft string, now time.Time) {
	if discussion != "" {
		u.Add(Turn{Words: discussion, Started: now, Ended: now}, draft)
		u.Replied(now.Add(time.Nanosecond))
	}
}

// Take returns everything as it was said, and forgets it.
func (u *Undrafted) Take() string { return u.take(func(Turn) bool { return true }) }

// TakeOpen is Take without the discussion.
func (u *Undrafted) TakeOpen() string { return u.take(u.open) }

// TakeUnfinished is TakeOpen with the last turn too, which the model may have replied to and been about to draft.
func (u *Undrafted) TakeUnfinished() string {
	if len(u.turns) == 0 {
		return ""
	}
	last := u.turns[len(u.turns)-1]
	return u.take(func(turn Turn) bool { return u.open(turn) || (turn == last && !turn.Echo) })
}

// TakeSince is Take for the turns that began at the given time or later.
func (u *Undrafted) TakeSince(since time.Time) string {
	return u.take(func(turn Turn) bool { return !turn.Started.Before(since) })
}

// DropLast forgets the last turn if the model has yet to act on it, and reports whether it did.
func (u *Undrafted) DropLast() bool {
	last := len(u.turns) - 1
	if last < 0 || !u.open(u.turns[last]) {
		return false
	}
	u.turns = u.turns[:last]
	return true
}

// ForgetDiscussion drops the discussion that had ended by the given time.
func (u *Undrafted) ForgetDiscussion(by time.Time) {
	u.turns = slices.DeleteFunc(u.turns, func(turn Turn) bool { return !u.open(turn) && !turn.Ended.After(by) })
}

func (u *Undrafted) take(wanted func(Turn) bool) string {
	words := u.words(wanted)
	u.turns = slices.DeleteFunc(u.turns, wanted)
	return words
}

func (u *Undrafted) words(wanted func(Turn) bool) (words string) {
	for _, turn := range u.turns {
		if wanted(turn) {
			words = tidy.Spaced(words, turn.Words)
		}
	}
	return words
}
