package correction

import "strings"

// This file tells a correction from a sentence that happens to have its words.

var (
	// beforeNegation are the words after which "not" negates what follows.
	beforeNegation = pattern(`(?:\b(?:do|does|did|is|are|am|was|were|be|has|have|had|can|could|will|would|shall|should|may|might|must|need|` +
		`but|to|try|please|better|rather|why|if|or|just|maybe|still|also|\pL+ly)|['’](?:s|re|m|d|ll|ve)|[这這那它他她我你并並也都就还還绝絕是]|[这這那][个個些]|根本|可能|肯定)$`)
	bareNegation = pattern(`^\s*(?:not|不是)`)
	takesTo      = pattern(`^(?:add|commit|connect|convert|copy|deploy|go|log|merge|migrate|move|print|publish|push|reset|revert|save|switch|try|update|upgrade|write)$`)
)

// negates reports whether "not" belongs to a sentence that the user repeats: "I said do not delete the tests".
func negates(draft string, p parts) bool {
	rightWords, wrongWords := len(wordsOf(p.right)), len(wordsOf(p.wrong))
	_, said := findWritten(draft, p.right)
	said = said && !mishearing(p.wrong, p.right)
	if bareNegation().MatchString(p.link) { // no pause sets it off
		return beforeNegation().MatchString(p.right) || said || max(rightWords-wrongWords, wrongWords-rightWords) > 1
	}
	return said && rightWords > 1
}

// restates reports whether "to" belongs to a request that is made anew: "correction, push to staging".
func restates(draft string, p parts) bool {
	at, found := findWritten(draft, p.wrong)
	if !found || mishearing(p.wrong, p.right) {
		return false
	}
	opensSentence := lastSentence(draft[:at.end]) == at.start
	return strings.HasPrefix(draft[at.end:], p.link) || opensSentence && (len(wordsOf(p.wrong)) > 1 || takesTo().MatchString(p.wrong))
}

// refuses reports whether the second half only repeats the refusal: "not now, no".
func refuses(_ string, p parts) bool { return negation().MatchString(p.right) }
