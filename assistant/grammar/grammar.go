// Package grammar tells the consent gate what a user's final transcript means.
//
// Read sorts a turn into a command or dictation, and Choice matches a turn to the options of a question. Both use a
// closed grammar: a sentence is a command only if every word in it is accounted for by the lists in english.go and
// chinese.go. Anything near a command is Doubtful, so that the gate asks. All functions are pure and take linear time.
package grammar

import "strconv"

// Kind is what a turn means.
type Kind int

// The kinds of turn.
const (
	Empty     Kind = iota // whitespace, punctuation or hesitation sounds
	Dictation             // text for the draft
	Send                  // a send command, alone or as its own last sentence
	Doubtful              // a near miss, which raises "send this?"
	Yes                   // a plain yes and nothing else
	No                    // a plain no and nothing else
	Refusal               // a refusal or retraction, which must not enter the draft
	Undo                  // "scratch that"
	Clear                 // "clear the draft"
	HangUp                // "hang up"
)

var kindNames = [...]string{"Empty", "Dictation", "Send", "Doubtful", "Yes", "No", "Refusal", "Undo", "Clear", "HangUp"}

func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// Reading is the meaning of one turn.
type Reading struct {
	Kind Kind
	// Body is the dictation in the turn, always a prefix of the trimmed turn: all of it for Dictation, what precedes
	// the command for Send, Doubtful and Refusal, and empty for the other kinds.
	Body string
}

// Part is one part of an agent's question.
type Part struct {
	Options  []string
	Multiple bool
}
