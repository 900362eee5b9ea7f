// Package correction reads the spoken commands that edit a draft: "change cash to cache", "spell that", "delete the
// last word". Each is a whole turn, and is a command only if the draft holds something for it to act on.
// "Replace the mutex with a channel" is work for the agent, because the two do not sound alike.
package correction

import (
	"strings"
	"unicode/utf8"
)

// longestTurn is far more than any correction takes. It keeps the search short over a long dictation.
const longestTurn = 200 // characters

// Kind is what a correction does.
type Kind int

// The kinds of correction.
const (
	None Kind = iota
	Replace
	Delete
	Break
	StartOver
	// Unclear is a replacement whose two halves were heard as the same word, which the draft has already.
	Unclear
	// Remember accepts an offer to remember the last correction, if there is one.
	Remember
)

// Edit is a correction with its result.
type Edit struct {
	Kind Kind
	// Start and End are the bytes of the draft that give way to With.
	Start, End int
	With       string
	// Misheard is With, without any capital that it owes to its place, if it sounds like what it replaces.
	// The recogniser may make that mistake again.
	Misheard string
}

// Apply returns the corrected draft.
func (e Edit) Apply(draft string) string { return draft[:e.Start] + e.With + draft[e.End:] }

// Read returns the edit that a turn asks for, whose Kind is None for any other turn.
// polish writes spoken words as dictation would: names as the project spells them, and numbers in digits.
func Read(turn, draft string, polish func(string) string) Edit {
	if strings.TrimSpace(draft) == "" || utf8.RuneCountInString(turn) > longestTurn {
		return Edit{}
	}
	command := withoutCourtesy(turn)
	if rememberThat().MatchString(command) {
		return Edit{Kind: Remember}
	}
	if edit := readLayout(command, draft); edit.Kind != None {
		return edit
	}
	if edit := readSpelling(command, draft); edit.Kind != None {
		return edit
	}
	return readReplacement(command, draft, polish)
}
