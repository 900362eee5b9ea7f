package correction

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/speech/words"
)

// readReplacement tries each form, and each place where its link could be, since either text may hold the link's word.
func readReplacement(command, draft string, respell func(string) string) Edit {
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
			if edit := replacement(draft, wrong, right, f.explicit, respell); edit.Kind != None {
				return edit
			}
			// Two links may share a space, as in "change two to too".
			_, size := utf8.DecodeRuneInString(rest[from+link[0]:])
			from += link[0] + size
		}
	}
	return Edit{}
}

func replacement(draft, wrong, right string, explicit bool, respell func(string) string) Edit {
	// A second sentence is more than a correction, and nothing may be dropped from it.
	if letters(wrong) == "" || letters(right) == "" || sentenceEnd().MatchString(wrong) || sentenceEnd().MatchString(right) {
		return Edit{}
	}
	same := letters(wrong) == letters(right)
	alike := same || words.SoundsLike(wrong, right)
	if !alike && !explicit {
		return Edit{}
	}
	at, found := findWritten(draft, wrong)
	if !found {
		at, found = findWritten(draft, respell(wrong))
	}
	// The recogniser need not repeat its mistake: "change cash to cache" may come as "change cache to cache".
	if !found && (same || (alike && explicit)) {
		at, found = findBySound(draft, right)
	}
	if !found {
		return Edit{}
	}
	for _, with := range []string{respell(right), right} {
		if edit := replace(draft, at, with, alike); edit.With != draft[at.start:at.end] {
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

// inPlace gives a plain word the capital that its place calls for: at the start of a sentence, or inside a name.
func inPlace(draft string, at span, with string) string {
	old, _ := utf8.DecodeRuneInString(draft[at.start:])
	previous, _ := utf8.DecodeLastRuneInString(draft[:at.start])
	opensSentence := lastSentence(draft[:at.end]) == at.start
	plain := !strings.ContainsFunc(with, func(r rune) bool { return !unicode.IsLower(r) && r != ' ' && r != '\'' })
	if !unicode.IsUpper(old) || !plain || (!opensSentence && !unicode.IsLower(previous)) {
		return with
	}
	return capitalised(with)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
