package tidy

import (
	"slices"
	"strings"
)

// Join returns the text after one more hold. A recogniser writes each hold as a sentence of its own, so where one
// sentence plainly goes on, Join drops the mark that ends before and the capital that begins next. Nothing else changes.
func Join(before, next string) string {
	if before == "" || next == "" {
		return before + next
	}
	// Only the last sentence matters, and a draft can be long.
	old, added := split(before[max(0, len(before)-400):]), split(next)
	if len(old.words) == 0 || len(added.words) == 0 || strings.Contains(old.tail+added.words[0].space, "\n") {
		return Spaced(before, next)
	}
	for _, link := range [...]string{"然后", "然後", "因为", "因為", "或者", "以及", "并且", "並且", "但是", "改成", "换成", "換成"} {
		if strings.HasSuffix(before, link+"。") {
			return Spaced(strings.TrimSuffix(before, "。"), next)
		}
	}
	last, first := old.at(len(old.words)-1), &added.words[0]
	both := text{words: slices.Concat(old.words, added.words)}
	if !both.isEnglish() || !goesOn(old, added) {
		return Spaced(before, next)
	}
	if last.marks != "," {
		before = strings.TrimSuffix(before, last.marks+old.tail) + old.tail
	}
	if first.in(commonWords) {
		first.text = lowerFirst(first.text)
	}
	return Spaced(before, added.String())
}

// goesOn reports whether added continues the last sentence of old.
func goesOn(old, added text) bool {
	end := len(old.words) - 1
	last, first := old.words[end], added.words[0]
	start := end
	for start > 0 && !old.words[start-1].endsSentence() {
		start--
	}
	// A preposition can end "what it is for" and "I don't want to".
	mayBeWhole := slices.ContainsFunc(old.words[start:], func(w word) bool { return w.in(" what which where who want need have like ") })
	unfinished := isLowerCase(last.text) && (last.in(" the a an my our your their and or but because if than ") ||
		last.in(" into of with from for to at ") && !mayBeWhole && last.marks != "?")
	// After a full stop, a restriction or a sentence with a verb of its own is safer left apart.
	ownVerb := slices.ContainsFunc(added.words[:min(added.clauseEnd(0), len(added.words))], func(w word) bool { return w.in(" is are was were it's ") })
	standsAlone := last.endsSentence() && !last.in(conjunctions+" if ") && (first.restricts() || ownVerb)
	switch {
	case last.text == "", standsAlone, !slices.Contains([]string{"", ",", ".", "?", "...", "…"}, last.marks):
		return false
	case unfinished, last.marks == ",":
		return true
	case last.restricts(): // "No." and "the tests" must not become one phrase
		return false
	case last.marks == "", last.marks == "...", last.marks == "…":
		return first.in(prepositions+conjunctions) || isLowerCase(first.text)
	case isLowerCase(first.text):
		return first.in(prepositions + " and or because which without instead ")
	}
	// "With a little milk." is no sentence, but "With that done, go on." is.
	return first.in(" with without into ") && added.at(1).in(" a an some ") && added.at(added.clauseEnd(0)-1).marks != ","
}
