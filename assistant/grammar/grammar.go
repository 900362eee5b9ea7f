// Package grammar tells the consent gate what a user's final transcript means.
//
// Read sorts a turn into a command or dictation, OrderIn finds the commands that steer the program, Choice matches a turn to the options of a question, and Covers checks
// a voice model's edit against what was said. The grammar is closed: a sentence is a command only if every word in it
// is in the lists of english.go and chinese.go, sounds like a Chinese command, or is in the phrasebook of one more
// language, such as german.go. Anything near a command is Doubtful, so that the gate asks.
// All functions are pure and take linear time.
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
	Yes                   // a plain yes to our question
	No                    // a plain no to our question
	Refusal               // a refusal or retraction of a send
	Undo                  // "scratch that"
	Clear                 // "clear the draft"
	HangUp                // "hang up"
	Keep                  // "keep that"
	AsSaid                // "as I said it"
)

var kindNames = [...]string{"Empty", "Dictation", "Send", "Doubtful", "Yes", "No", "Refusal", "Undo", "Clear", "HangUp", "Keep", "AsSaid"}

func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// Situation is what a turn could act on. Words are a command only when they have something to act on.
type Situation struct {
	SendPhrases []string // the user's own send commands; those that fail CheckSendPhrase are ignored
	Languages   []string // tags of the languages that the user has listed, if any; the others work too, but for their ambiguous words
	HasDraft    bool     // the draft has text
	Pending     bool     // there is a send or answer to refuse (asking, counting down, just interrupted, queued)
	Asked       bool     // a question of ours awaits yes or no (implies Pending)
	CanUndo     bool     // there is a change that a spoken undo may take back
	CanKeep     bool     // words taken as a command are on show
	Respelt     bool     // words that Earshot respelt can be put back as they were heard
	AgentBusy   bool     // a send could wait for the end of the agent's turn
	InCall      bool     // there is a hands-free or cloud call to hang up
}

// Reading is the meaning of one turn. Body and Command together hold every word, for every Kind but Empty.
type Reading struct {
	Kind Kind
	// Body is the dictation, a prefix of the trimmed turn. It is the whole turn for Dictation, and for a Refusal that
	// may also be a restriction on the task.
	Body string
	// Command is the rest of the turn as spoken, with any closing remark.
	Command string
	// Step marks a Doubtful command that may well be a step of the task ("Fill in the form. Submit."), rather than an
	// imperfect command ("Fix the test, send it").
	Step bool
	// Afterwards marks a Send or Doubtful command that is to wait for the end of the agent's turn.
	Afterwards bool
	// Remark marks Dictation that adds nothing to a request: only a yes, a no, thanks, a greeting or a closing remark.
	Remark bool
}

// Part is one part of an agent's question.
type Part struct {
	Options  []string
	Multiple bool
}

// Pick is what a turn chooses among the options of a question.
type Pick struct {
	// Labels holds the labels picked for each part, in the order offered. It is nil if the turn names none.
	Labels [][]string
	// Sure is false for a guess, which the user must confirm. A guess may leave a part without a label.
	Sure bool
	// Extra marks a turn with words of the user's own beyond labels, positions, fillers and hedges.
	Extra bool
}
