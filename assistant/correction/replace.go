package correction

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// readReplacement tries each form, and each place where its link could be, since either text may hold the link's word.
func readReplacement(command, draft string, polish func(string) string) Edit {
	for _, f := range forms {
		opened := f.opening().FindStringIndex(command)
		if opened == nil {
			continue
		}
		rest := command[opened[1]:]
		for from := 0; from < len(rest); {
			link := f.link().FindStringIndex(rest[from:])
			if link == nil {
				break
			}
			p := parts{operand(rest[:from+link[0]]), rest[from+link[0] : from+link[1]], operand(rest[from+link[1]:])}
			if f.rightFirst {
				p.wrong, p.right = p.right, p.wrong
			}
			edit := replacement(draft, p.wrong, withoutSpelling(p.right), f.explicit, polish)
			if edit.Kind != None && (f.plainSentence == nil || !f.plainSentence(draft, p)) {
				return edit
			}
			// Two links may share a space, as in "change two to too".
			_, size := utf8.DecodeRuneInString(rest[from+link[0]:])
			from += link[0] + size
		}
	}
	return readMeant(command, draft, polish)
}

// readMeant reads "I meant cache", which names only the right words. The last sentence must have others that sound like them.
func readMeant(command, draft string, polish func(string) string) Edit {
	const shortest = 4 // bytes; a shorter word sounds like too many
	said := meant().FindStringSubmatch(command)
	if said == nil {
		return Edit{}
	}
	right := withoutSpelling(operand(said[1] + said[2]))
	if _, written := findWritten(draft, right); written || len(letters(right)) < shortest || sentenceEnd().MatchString(right) {
		return Edit{}
	}
	at, found := findBySound(draft, right)
	if !found || at.start < lastSentence(strings.TrimRightFunc(draft, unicode.IsSpace)) {
		return Edit{}
	}
	wrong := draft[at.start:at.end]
	if negation().MatchString(wrong) {
		return Edit{}
	}
	return replacement(draft, wrong, right, false, polish)
}

func replacement(draft, wrong, right string, explicit bool, polish func(string) string) Edit {
	// A second sentence is more than a correction, and nothing may be dropped from it.
	if letters(wrong) == "" || letters(right) == "" || sentenceEnd().MatchString(wrong) || sentenceEnd().MatchString(right) {
		return Edit{}
	}
	same := letters(wrong) == letters(right)
	alike := same || mishearing(wrong, right)
	if !alike && !explicit {
		return Edit{}
	}
	var at span
	var found bool
	for _, written := range []string{wrong, polish(wrong), inWords(wrong)} {
		if !found {
			at, found = findWritten(draft, written)
		}
	}
	// The recogniser need not repeat its mistake: "change cash to cache" may come as "change cache to cache".
	if !found && (same || (alike && explicit)) {
		at, found = findBySound(draft, right)
	}
	if !found {
		return Edit{}
	}
	// Numbers and negations are confused in both directions, so no replacement would put them right for good.
	misheard := alike && !strings.ContainsFunc(polish(right), unicode.IsDigit) && !negation().MatchString(wrong+" "+right)
	if !alike {
		at = withRepeated(draft, at, right)
	}
	for _, with := range []string{polish(right), right} {
		if edit := replace(draft, at, with, misheard); edit.With != draft[at.start:at.end] {
			return edit
		}
	}
	return Edit{Kind: Unclear, Start: at.start, End: at.end, With: draft[at.start:at.end]}
}

// withRepeated widens a place by the words around it that with says again, as "I said keep the tests, not delete" does.
func withRepeated(draft string, at span, with string) span {
	said, before, after := wordsOf(with), wordsOf(draft[:at.start]), wordsOf(draft[at.end:])
	wider := at
	for n := 1; n < len(said); n++ {
		if n <= len(before) && strings.EqualFold(strings.TrimRight(draft[before[len(before)-n].start:at.start], " "), with[:said[n-1].end]) {
			wider.start = before[len(before)-n].start
		}
		if n <= len(after) && strings.EqualFold(strings.TrimLeft(draft[at.end:at.end+after[n-1].end], " "), with[said[len(said)-n].start:]) {
			wider.end = at.end + after[n-1].end
		}
	}
	return wider
}

func replace(draft string, at span, with string, misheard bool) Edit {
	edit := Edit{Kind: Replace, Start: at.start, End: at.end, With: inPlace(draft, at, with)}
	if misheard {
		edit.Misheard = with
	}
	return edit
}

// inPlace gives a plain word the capital that the start of a sentence calls for.
func inPlace(draft string, at span, with string) string {
	old, _ := utf8.DecodeRuneInString(draft[at.start:])
	opensSentence := lastSentence(draft[:at.end]) == at.start
	first, _, _ := strings.Cut(with, " ")
	plain := !strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) && r != '\'' })
	if !unicode.IsUpper(old) || !plain || !opensSentence {
		return with
	}
	return capitalised(with)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
