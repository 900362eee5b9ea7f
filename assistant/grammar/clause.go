package grammar

import "strings"

// maxAsides bounds the look back over fillers. Dictation that ends in more of them counts as unfinished.
const maxAsides = 8

// runsOn reports whether dictation stops short of the end of its sentence, so that what follows belongs to it.
// Recognisers put a full stop at any pause: "When the tests pass. Send it."
func runsOn(dictation []token) bool {
	return unfinished(dictation) || awaitsMainClause(lastThought(dictation))
}

// unfinished reports whether the last words, asides apart, need more after them.
func unfinished(tokens []token) bool {
	w := words()
	for range maxAsides {
		if len(tokens) == 0 || tokens[len(tokens)-1].quoted || w.complete.ending(tokens) > 0 {
			return false
		}
		start := len(tokens) - w.lone.ending(tokens)
		if w.unfinished.ending(tokens) > 0 || start < len(tokens) && (start == 0 || tokens[start-1].then != noMark) {
			return true
		}
		last := len(tokens) - 1
		alone := last == 0 || tokens[last-1].then != noMark
		switch r, _ := w.roles.match(tokens[last:], noMark); {
		case isNumber(tokens[last].text):
			return alone // an item of a list
		case r == hesitation, r == okay && alone:
			tokens = tokens[:last]
		case w.asides.ending(tokens) > 0:
			tokens = tokens[:len(tokens)-w.asides.ending(tokens)]
		default:
			return false
		}
	}
	return true
}

// lastThought returns the last sentence, with those that it continues: "If it builds. And the tests pass. Um."
func lastThought(tokens []token) []token {
	w := words()
	for i := len(tokens) - 1; i > 0; i-- {
		if !tokens[i-1].then.endsSentence() || w.conjunction.starts(tokens[i:]) || unfinished(tokens[:i]) {
			continue
		}
		r, n := w.roles.match(tokens[i:], noMark)
		if onlyFiller := isFiller(r) && tokens[i+n-1].then.endsSentence(); !onlyFiller {
			return tokens[i:]
		}
	}
	return tokens
}

func isFiller(r role) bool { return strings.IndexByte(fillers, byte(r)) >= 0 }

// awaitsMainClause reports whether a clause opens a condition that no later clause is known to complete.
func awaitsMainClause(sentence []token) bool {
	w := words()
	open, opening, joined := false, true, false
	for i := 0; i < len(sentence); {
		rest := sentence[i:]
		_, n := w.conjunction.match(rest, noMark)
		r, m := w.roles.match(rest, noMark)
		switch {
		case opening && w.conditions.starts(rest) && !w.complete.starts(rest):
			open, opening, n = true, false, 1
		case opening && !joined && w.mainClause.starts(rest):
			open, opening, n = false, false, 1
		case n > 0:
			opening, joined = true, true
		case opening && (isFiller(r) || r == sequel):
			n = m
		default:
			opening, n = false, 1
		}
		i += n
		if sentence[i-1].then != noMark {
			opening, joined = true, false
		}
	}
	return open
}
