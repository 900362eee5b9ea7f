package assistant

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"earshot/assistant/grammar"
	"earshot/internal/view"
)

const (
	draftLimit = 24_000 // characters
	undoDepth  = 100
	// undoBytes keeps a long draft's history, and that of every session which left one behind, from filling memory.
	undoBytes = 1 << 20
)

// author is who changed a draft.
type author int

const (
	// bySpeech is the user's own dictation, which the user knows of without having seen it.
	bySpeech author = iota
	byHand
	byModel
	// bySend is text leaving for the agent, or coming back.
	bySend
)

// draft lives in memory only.
type draft struct {
	text     string
	revision uint64
	history  []string
	// changed is the time of the last edit; rewritten, of the last that was not dictation.
	changed, rewritten time.Time
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// edit replaces a draft, undoably.
func (a *Assistant) edit(d *desk, text string, by author) error {
	// A send that waits outside the draft must fit if it comes back.
	length := utf8.RuneCountInString(paragraphs(d.send.parked(), text))
	if length > draftLimit && utf8.RuneCountInString(text) > utf8.RuneCountInString(d.draft.text) {
		return view.DraftTooLong.Err()
	}
	a.replace(d, text, by)
	return nil
}

func (a *Assistant) replace(d *desk, text string, by author) {
	if text == d.draft.text {
		return
	}
	d.draft.remember()
	a.revise(d, text, by)
}

// remember adds the text to the history, whose oldest steps make way.
func (d *draft) remember() {
	d.history = append(d.history, d.text)
	size := 0
	for i, text := range slices.Backward(d.history) {
		if size += len(text); size > undoBytes || len(d.history)-i > undoDepth {
			d.history = slices.Delete(d.history, 0, i+1)
			return
		}
	}
}

// revise is the one place where a draft changes, so no consent can outlive the text that it was given for.
func (a *Assistant) revise(d *desk, text string, by author) {
	a.cancelConsent(d)
	a.revision++
	now := time.Now()
	d.draft.text, d.draft.revision, d.draft.changed = text, a.revision, now
	if by != bySpeech {
		d.draft.rewritten = now
	}
	if d == a.focused {
		a.dismissed = false
	}
	if talk := a.modelFor(d); talk != nil && by != byModel {
		talk.call.Inform(describeDraft(d.draft))
	}
}

func (a *Assistant) dictate(d *desk, words string) error {
	if words == "" {
		return nil
	}
	err := a.edit(d, grammar.Join(d.draft.text, words), bySpeech)
	if err != nil {
		d.heard = words // still on the overlay, although there is no room for it
	}
	return err
}

func (a *Assistant) undo(d *desk, by author) error {
	history := d.draft.history
	if len(history) == 0 {
		return view.NothingToUndo.Err()
	}
	earlier := history[len(history)-1]
	if d.send.state == view.SendQueued && d.draft.text == "" && earlier == d.send.text {
		a.cancelSend(d) // parking the text was the last change
		return nil
	}
	d.draft.history = history[:len(history)-1]
	a.revise(d, earlier, by)
	return nil
}

// paragraphs joins texts that were drafted apart.
func paragraphs(first, second string) string {
	if blank(first) || blank(second) {
		return first + second
	}
	return first + "\n\n" + second
}

// without takes sent text out of a draft and keeps what was added since. A draft that was rewritten stays whole.
func without(text, sent string) string {
	if rest, found := strings.CutPrefix(text, sent); found {
		return strings.TrimLeft(rest, " \n")
	}
	return text
}
