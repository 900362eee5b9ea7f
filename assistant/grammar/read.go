package grammar

import (
	"slices"
	"strings"
	"unicode"
)

// Read says what a turn means. sendPhrases are the user's own send commands, which work like the built-in ones.
func Read(turn string, sendPhrases []string) Reading {
	turn = strings.TrimSpace(turn)
	if !strings.ContainsFunc(turn, func(r rune) bool { return !unicode.In(r, unicode.P, unicode.White_Space, unicode.Cf) }) {
		return Reading{Kind: Empty}
	}
	tokens := tokenize(turn)
	// Recognisers sometimes quote a whole turn or open it with an ellipsis. So may a user, in the middle of a thought.
	suspect := len(tokens) > 0 && markOf(strings.TrimLeft(turn[:tokens[0].start], dashes)) != noMark
	inQuotes := len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t token) bool { return !t.quoted })
	if inQuotes {
		for i := range tokens {
			tokens[i].quoted = false
		}
	}
	p := parsed{turn, tokens, shapeOf(tokens, sendPhrases)}
	switch kind := wholeTurn(p.text); {
	case kind == Send && (suspect || inQuotes):
		return Reading{Kind: Doubtful}
	case inQuotes && kind != Doubtful && kind != Empty:
		return Reading{Dictation, turn}
	case kind != Dictation:
		return Reading{Kind: kind}
	}
	if reading, ok := p.lastSentence(); ok {
		return reading
	}
	if reading, ok := p.trailingPhrase(); ok {
		return reading
	}
	return Reading{Dictation, turn}
}

// wholeTurn reads a shape as one command. It returns Dictation if it is none.
func wholeTurn(shape string) Kind {
	switch {
	case strings.IndexByte(shape, byte(other)) >= 0:
		return Dictation
	case isEmpty(shape):
		return Empty
	case isTask(shape):
		return Dictation
	case isClear(shape):
		return Clear
	case isHangUp(shape):
		return HangUp
	case isUndo(shape):
		return Undo
	case isYes(shape):
		return Yes
	case isNo(shape):
		return No
	case isSend(shape):
		return Send
	case isHalt(shape), isNegated(shape), isTakenBack(shape):
		return Refusal
	case isNearMiss(shape):
		return Doubtful
	}
	return Dictation
}

type parsed struct {
	turn   string
	tokens []token
	shape
}

// ours returns where the shape's closing run of known phrases begins.
func (p parsed) ours() int { return strings.LastIndexByte(p.text, byte(other)) + 1 }

// split returns the dictation before a byte of the shape, as tokens and as text.
func (p parsed) split(at int) ([]token, string) {
	i := p.first[at]
	body := strings.TrimRightFunc(p.turn[:p.tokens[i].start], func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(pauses+dashes, fold(r))
	})
	return p.tokens[:i], body
}

// lastSentence reads a command that follows dictation in sentences of its own.
func (p parsed) lastSentence() (Reading, bool) {
	end := strings.IndexAny(p.text[p.ours():], ".?")
	if end < 0 {
		return Reading{}, false
	}
	from := p.ours() + end + 1
	key := strings.IndexAny(p.text[from:], commands+"dw")
	if key < 0 || !strings.ContainsAny(p.text[from:], commands) {
		return Reading{}, false
	}
	// Sentences on the way to the command may mean something ("Retry? Yes. Send it."), unless they are "Um." or "Okay."
	opening := p.text[from : from+key]
	opening = opening[:strings.LastIndexAny(opening, ".?")+1]
	at := from
	if kept := strings.TrimRight(opening, "ho,.~"); kept != "" {
		at += len(kept) - 1 + strings.IndexAny(opening[len(kept)-1:], ".?") + 1
	}
	command := p.text[at:]
	before, body := p.split(at)

	kind := wholeTurn(command)
	switch {
	case kind == Refusal && !strings.ContainsAny(command, "SBM"):
		return Reading{}, false // "不要提交" tells the agent not to commit
	case kind == Refusal && words().standing.occursIn(p.tokens[len(before):]):
		return Reading{}, false // "The key is secret. Never send it."
	case kind == Send && (runsOn(before) || strings.ContainsAny(opening, "nNjqlu") || p.meansCommit(at)):
		kind = Doubtful
	}
	return Reading{kind, body}, kind == Send || kind == Doubtful || kind == Refusal
}

// meansCommit reports whether a "提交" after dictation could be its last step. Only "提交吧", away from git, is not.
func (p parsed) meansCommit(at int) bool {
	if strings.ContainsAny(p.text[at:], "SB") {
		return false
	}
	return words().git.occursIn(p.tokens[:p.first[at]]) || !words().handOver.occursIn(p.tokens[p.first[at]:])
}

// trailingPhrase reads a command at the end of a sentence of dictation, which is at most a near miss.
func (p parsed) trailingPhrase() (Reading, bool) {
	from := p.ours()
	key := strings.IndexAny(p.text[from:], commands)
	if key < 0 {
		return Reading{}, false
	}
	key += from
	// The phrase starts at the first pause with only fillers after it, or else takes no word that could be dictation.
	at := len(strings.TrimRight(p.text[:key], "hoyfgpeq,~"))
	if pause := strings.IndexAny(p.text[at:key], ",~"); pause >= 0 {
		at += pause + 1
	} else if p.text[key] == byte(send) || words().handOver.starts(p.tokens[p.first[key]:]) {
		at = len(strings.TrimRight(p.text[:key], "hg"))
	} else {
		return Reading{}, false // "click submit"
	}
	if at == 0 || !isTrailing(p.text[at:]) {
		return Reading{}, false
	}
	before, body := p.split(at)
	if before[len(before)-1].then == colon || runsOn(before) {
		return Reading{}, false
	}
	return Reading{Doubtful, body}, true
}
