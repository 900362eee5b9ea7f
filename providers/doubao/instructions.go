package doubao

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The service allows "12K" for instructions and conversation together, and does not say of what.
// These are characters, which leaves room if it means those or tokens.
const (
	maxInstructions = 10_000
	// minNotes is kept for updates, however long the first instructions are.
	minNotes = 4_000
)

const (
	notesHeading = "\n\nUpdates from the application, oldest first. A later one overrides all before it:\n\n"
	// cutMark matters because the model replaces the draft whole, and would lose the part that it never saw.
	cutMark = "\n[Text was left out here for length. If it is part of the draft, do not rewrite the draft: ask the user to edit it by hand.]\n"
)

// instructions fits the call's instructions and as many of the latest notes as possible into the limit.
func instructions(base string, notes []string) string {
	if len(notes) == 0 {
		return shorten(base, maxInstructions)
	}
	room := max(minNotes, maxInstructions-utf8.RuneCountInString(base)) - len(notesHeading)
	updates := notesHeading + shorten(strings.Join(latest(notes, room), "\n\n"), room)
	return shorten(base, maxInstructions-utf8.RuneCountInString(updates)) + updates
}

// latest returns the last notes that fit in room, and always the very last.
func latest(notes []string, room int) []string {
	for i, note := range slices.Backward(notes) {
		room -= utf8.RuneCountInString(note) + 2
		if room < 0 {
			return notes[min(i+1, len(notes)-1):]
		}
	}
	return notes
}

// shorten cuts from the later middle: the rules come first, and the newest words last.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	kept := limit - len(cutMark)
	tail := kept / 4
	return string(runes[:kept-tail]) + cutMark + string(runes[len(runes)-tail:])
}
