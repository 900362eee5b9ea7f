package grammar

import (
	"slices"
	"strings"
)

// A role is the part that a phrase can play in a command. The values are spelt out in the patterns of shape.go.
type role byte

const (
	other role = 'x' // not ours: dictation

	send       role = 'S' // the plain "send it", the only form that sends after other sentences
	otherSend  role = 'T' // "send that to Claude"
	bareSend   role = 'B' // also an everyday noun or verb, so it needs punctuation before it
	commit     role = 'C' // "submit", but also "git commit"
	commitOnly role = 'D' // more often "git commit", so never more than a near miss
	misheard   role = 'M' // never more than a near miss

	yes      role = 'y'
	okay     role = 'o' // a yes that may be only a filler
	approval role = 'a' // a yes that is also a closing remark: "looks good"
	goAhead  role = 'G' // a yes that also asks for the draft to go
	launch   role = 'L' // the same when alone, but dictation beside other words: "ship it"
	remark   role = 'r' // closes a request and adds nothing to it
	greeting role = 'b'

	hesitation role = 'h'
	filler     role = 'f' // before a command
	request    role = 'g' // politeness before a command
	polite     role = 'p' // politeness before or after a command
	now        role = 'e' // like politeness, but "okay, now" is no yes
	particle   role = 't' // after a command
	deferral   role = 'l' // after a command, puts it off
	sequel     role = 'j' // makes a command the next step of a task
	asking     role = 'q' // makes a command a question, or otherwise casts doubt on it

	no      role = 'n'
	negator role = 'd'
	noOrNot role = 'N' // a no when alone, a negator right before a command
	wait    role = 'w' // always said to Earshot
	cancel  role = 'k' // said to the agent, unless there is a send to refuse

	// Each "our" form is a command even with nothing to act on, because nobody says it to an agent.
	undo       role = 'u'
	ourUndo    role = 'U'
	wipe       role = 'c'
	ourWipe    role = 'W'
	goodbye    role = 'z'
	ourGoodbye role = 'Z'
	keep       role = 'v'
	asSaid     role = 'V'

	// Only in phrasebooks, whose shapes spell it as a cancel if a send is pending and otherwise as an undo: "annule".
	cancelOrUndo role = 'K'
)

// Sets of roles.
const (
	commands    = "STBCDM"     // name a send
	halts       = "dwk"        // stop one
	dictated    = "xLvV"       // are dictation beside other words
	fillers     = "hoyaGrfgpe" // may lead up to a command
	connectives = "hfgetjq"    // only lead from one word to another
	replies     = "yaGrbnNku"  // make a sentence that may be a whole reply to the agent
)

// has reports whether a shape has any of the roles.
func has(shape string, roles ...role) bool {
	return slices.ContainsFunc(roles, func(r role) bool { return strings.IndexByte(shape, byte(r)) >= 0 })
}
