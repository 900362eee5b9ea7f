// Package draft holds the text of a request with its history, and the spoken words that are not in it yet.
// It decides nothing about sending.
package draft

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"earshot/internal/notices"
	"earshot/speech/tidy"
)

// Limit is the most characters that a draft holds.
const Limit = 24_000

// Author is who changed a draft.
type Author int

// The authors of a change.
const (
	// BySpeech is the user's own dictation, which the user knows of without having seen it.
	BySpeech Author = iota
	ByHand
	ByModel
	// BySend is text leaving for the agent, or coming back.
	BySend
)

// Revisions numbers the changes of all drafts, so that no revision but 0 fits two of them.
type Revisions struct{ last uint64 }

// Times are when a draft last changed at all, by a voice model's edit, and by hand or by a send.
type Times struct{ Changed, ByModel, Rewritten time.Time }

// Draft is one session's request.
type Draft struct {
	revisions *Revisions
	changed   func(Author)

	text     string
	revision uint64
	times    Times
	history  history
	respelt  []Respelling // replaced, never modified, because history shares it
	// tidiedAt is the last revision that ends in tidied speech, whose closing mark is only the recogniser's guess.
	tidiedAt uint64
	// parked have left the text to wait for a busy agent. There is always room for them to come back.
	parked []string
	// leaving is on its way to the agent. dropped is true if it was since cleared, or replaced by a model, as if it had arrived.
	leaving string
	dropped bool
	// overflow was dictated when there was no room, and moves in as soon as there is.
	overflow []string
}

// New returns an empty draft that calls changed after each new revision.
func New(revisions *Revisions, changed func(Author)) *Draft {
	return &Draft{revisions: revisions, changed: changed}
}

// Text is what the user sees.
func (d *Draft) Text() string { return d.text }

// Revision changes whenever the text does.
func (d *Draft) Revision() uint64 { return d.revision }

// Times says when the text last changed.
func (d *Draft) Times() Times { return d.times }

// MarkRewritten counts the last change as one by hand, whoever's words it brought.
func (d *Draft) MarkRewritten() { d.times.Rewritten = d.times.Changed }

// Overflow returns the words that wait for room.
func (d *Draft) Overflow() string { return Join(d.overflow...) }

// Overflowing reports whether any words wait for room.
func (d *Draft) Overflowing() bool { return len(d.overflow) > 0 }

// Full reports whether so much waits for room that no more speech should be taken.
func (d *Draft) Full() bool { return utf8.RuneCountInString(d.Overflow()) >= Limit }

// Empty reports whether there is nothing to lose.
func (d *Draft) Empty() bool {
	return Blank(d.text) && len(d.parked) == 0 && !d.Overflowing() && d.missing() == ""
}

// Set replaces the text, undoably. A text that is too long changes nothing.
func (d *Draft) Set(text string, by Author) error {
	if !d.fits(text) && utf8.RuneCountInString(text) > utf8.RuneCountInString(d.text) {
		return notices.DraftTooLong.Err()
	}
	d.replace(text, by)
	d.takeInOverflow()
	return nil
}

// Append adds dictated words. If they do not fit it returns an error, and keeps them until they do.
func (d *Draft) Append(words string) error {
	if words == "" {
		return nil
	}
	for piece := range slices.Chunk([]rune(words), Limit) {
		d.overflow = append(d.overflow, string(piece))
	}
	d.takeInOverflow()
	if d.Overflowing() {
		return notices.DraftTooLong.Errorf("what you said is kept, and goes in when there is room")
	}
	return nil
}

// Dictated is the words of a turn, ready for the draft.
type Dictated struct {
	Words   string
	Respelt []Respelling // in Words
	// Tidy is true if they were tidied, and Continues if they may then mend the end of the speech before them.
	Tidy, Continues bool
}

// Dictate is Append for words that have been polished.
func (d *Draft) Dictate(spoken Dictated) error {
	text := tidy.Spaced(d.text, spoken.Words)
	if spoken.Continues && d.revision == d.tidiedAt {
		text = tidy.Join(d.text, spoken.Words)
	}
	if spoken.Words == "" || d.Overflowing() || !d.fits(text) {
		return d.Append(spoken.Words)
	}
	d.replace(text, BySpeech)
	d.mark(spoken.Words, spoken.Respelt)
	if spoken.Tidy {
		d.tidiedAt = d.revision
	}
	return nil
}

// Leaving notes that text is on its way. Sent or NotSent follows.
func (d *Draft) Leaving(text string) { d.leaving, d.dropped = text, false }

// NotSent puts the text that was leaving back in front, if it was dropped. A draft that the user rewrote stays as it is.
func (d *Draft) NotSent() {
	missing := d.missing()
	d.leaving = ""
	if whole := Paragraphs(missing, d.text); d.fits(whole) {
		d.replace(whole, BySend)
	} else {
		_ = d.Append(missing) // it waits for room
	}
}

// missing is the text that would be lost if the send under way failed.
func (d *Draft) missing() string {
	if !d.dropped || strings.Contains(d.text, d.leaving) {
		return ""
	}
	return d.leaving
}

// Sent takes out text that has reached the agent, and keeps what was added since.
// A draft that was rewritten meanwhile stays whole, and Sent then reports false.
func (d *Draft) Sent(text string) (removed bool) {
	defer d.takeInOverflow()
	if d.leaving == text {
		d.leaving = ""
	} else if d.takeParked(text) {
		return true
	}
	before := d.text
	last, _ := d.history.last()
	d.replace(without(before, text), BySend)
	// What was dictated while the text was on its way is still the last thing said, and can be undone.
	if earlier := without(last.before, text); last.by == BySpeech && d.text != before && earlier != last.before {
		d.history.push(change{before: earlier, by: BySpeech})
	}
	return d.text != before || Blank(before)
}

// Typed takes out text that has been typed into another program.
func (d *Draft) Typed(text string) { _ = d.Set(without(d.text, text), BySend) } // a shorter text always fits

// LastAuthor says who made the change that Undo would take back.
func (d *Draft) LastAuthor() (by Author, found bool) {
	if d.Overflowing() {
		return BySpeech, true
	}
	last, found := d.history.last()
	return last.by, found
}

// Undo takes the last change back.
func (d *Draft) Undo(by Author) error {
	if d.Overflowing() {
		d.overflow = d.overflow[:len(d.overflow)-1]
		return nil
	}
	last, found := d.history.last()
	if !found {
		return notices.NothingToUndo.Err()
	}
	d.history.pop()
	d.revise(last.before, by)
	d.respelt = last.respelt
	return nil
}

// Revert returns to the text before the last change, which may itself have been an undo.
func (d *Draft) Revert(before string) {
	if last, found := d.history.last(); found && last.before == before && !d.Overflowing() {
		_ = d.Undo(BySpeech) // it brings the marks back too
	} else {
		d.replace(before, BySpeech)
	}
}

func (d *Draft) fits(text string) bool {
	return utf8.RuneCountInString(d.withParked(text)) <= Limit
}

func (d *Draft) takeInOverflow() {
	for d.Overflowing() {
		text := tidy.Spaced(d.text, d.overflow[0])
		if !d.fits(text) {
			return
		}
		d.overflow = d.overflow[1:]
		d.replace(text, BySpeech)
	}
}

func (d *Draft) replace(text string, by Author) {
	if text != d.text {
		d.history.push(change{d.text, d.respelt, by})
		d.revise(text, by)
	}
}

// revise is the one place where the text changes.
func (d *Draft) revise(text string, by Author) {
	d.revisions.last++
	now := time.Now()
	d.dropped = d.dropped || Blank(text) || by == ByModel
	d.respelt = moved(d.respelt, d.text, text)
	d.text, d.revision, d.times.Changed = text, d.revisions.last, now
	switch by {
	case ByModel:
		d.times.ByModel = now
	case ByHand, BySend:
		d.times.Rewritten = now
	}
	d.changed(by)
}

// Saved is a draft as it outlives the program. Its history does not.
type Saved struct {
	Text    string    `json:"text,omitempty"`
	Spoken  string    `json:"spoken,omitempty"` // not yet in Text
	Changed time.Time `json:"changed,omitzero"`
}

// Save puts parked text back in front, because consent to send it does not outlive the program.
func (d *Draft) Save() Saved {
	return Saved{Text: Paragraphs(d.missing(), d.withParked(d.text)), Spoken: d.Overflow(), Changed: d.times.Changed}
}

// Restore fills a new draft.
func (d *Draft) Restore(saved Saved) {
	d.revise(saved.Text, BySpeech)
	_ = d.Append(strings.TrimSpace(saved.Spoken)) // what does not fit waits again
	d.times.Changed = saved.Changed
}
