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
			wrong, right := operand(rest[:from+link[0]]), operand(rest[from+link[1]:])
			if f.rightFirst {
				wrong, right = right, wrong
			}
			if edit := replacement(draft, wrong, right, f.explicit, polish); edit.Kind != None {
				return edit
			}
			// Two links may share a space, as in "change two to too".
			_, size := utf8.DecodeRuneInString(rest[from+link[0]:])
			from += link[0] + size
		}
	}
	return Edit{}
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
	// Numbers are confused in both directions, so no replacement would put them right for good.
	misheard := alike && !strings.ContainsFunc(polish(right), unicode.IsDigit)
	for _, with := range []string{polish(right), right} {
		if edit := replace(draft, at, with, misheard); edit.With != draft[at.start:at.end] {
			return edit
		}
	}
	return Edit{Kind: Unclear, Start: at.start, End: at.end, With: draft[at.start:at.end]}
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
	plain := !strings.ContainsFunc(with, func(r rune) bool { return !unicode.IsLower(r) && r != ' ' && r != '\'' })
	if !unicode.IsUpper(old) || !plain || !opensSentence {
		return with
	}
	return capitalised(with)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
