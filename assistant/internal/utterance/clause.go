package utterance

import (
	"strings"
	"unicode"
)

// runsOn reports whether dictation stops short of the end of its sentence, so that what follows belongs to it.
// Recognisers put a full stop at any pause: "When the tests pass. Send it."
func runsOn(dictation []token) bool {
	w := words()
	dictation = withoutFillers(dictation)
	sentence := after(dictation, mark.endsSentence)
	clause := after(sentence, func(m mark) bool { return m != noMark })
	if len(clause) == 0 {
		return false
	}
	last := clause[len(clause)-1]
	numbered := len(sentence) == 1 && !strings.ContainsFunc(last.text, unicode.IsLetter)
	return numbered || !last.quoted && w.unfinished.ends(clause) || w.lone.is(clause) ||
		awaitsMainClause(withContinuations(dictation))
}

// withoutFillers drops closing hesitations and "please", and an "okay" that stands alone.
func withoutFillers(tokens []token) []token {
	for len(tokens) > 0 {
		n := len(tokens) - 1
		r, _ := words().roles.match(tokens[n:], noMark)
		alone := n > 0 && tokens[n-1].then != noMark
		if r != hesitation && r != polite && (r != okay || !alone) {
			break
		}
		tokens = tokens[:n]
	}
	return tokens
}

// after returns the tokens that follow the last mark of some kind, not counting the one that closes them.
func after(tokens []token, is func(mark) bool) []token {
	for i := len(tokens) - 2; i >= 0; i-- {
		if is(tokens[i].then) {
			return tokens[i+1:]
		}
	}
	return tokens
}

// withContinuations returns the last sentence with those that it continues: "If it builds. And the tests pass."
func withContinuations(tokens []token) []token {
	for i := len(tokens) - 1; i > 0; i-- {
		if tokens[i-1].then.endsSentence() && !words().conjunction.starts(tokens[i:]) {
			return tokens[i:]
		}
	}
	return tokens
}

// awaitsMainClause reports whether a clause opens a condition that no later clause completes.
func awaitsMainClause(sentence []token) bool {
	w := words()
	open, opening, joined := false, true, false
	for i := 0; i < len(sentence); {
		rest := sentence[i:]
		_, n := w.conjunction.match(rest, noMark)
		r, m := w.roles.match(rest, noMark)
		switch {
		case opening && w.conditions.starts(rest):
			open, opening, n = true, false, 1
		case n > 0:
			opening, joined = true, true
		case opening && m > 0 && strings.IndexByte("hoyfgpj", byte(r)) >= 0:
			n = m
		default:
			open, opening, n = open && (!opening || joined), false, 1
		}
		if i += n; sentence[i-1].then != noMark {
			opening, joined = true, false
		}
	}
	return open
}
