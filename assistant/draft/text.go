package draft

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/speech/tidy"
)

// Blank reports whether text is only white space.
func Blank(text string) bool { return strings.TrimSpace(text) == "" }

// Join joins pieces of speech.
func Join(pieces ...string) (text string) {
	for _, piece := range pieces {
		text = tidy.Spaced(text, strings.TrimSpace(piece))
	}
	return text
}

// Paragraphs joins texts that were drafted apart.
func Paragraphs(first, second string) string {
	if Blank(first) || Blank(second) {
		return first + second
	}
	return first + "\n\n" + second
}

// without takes the first occurrence of sent out of text, unless that would split a word.
func without(text, sent string) string {
	before, after, found := strings.Cut(text, sent)
	if !found || oneWord(before, sent) || oneWord(sent, after) {
		return text
	}
	return before + strings.TrimLeft(after, " \n")
}

// oneWord reports whether the end of left and the start of right belong to the same word.
func oneWord(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return inWord(last) && inWord(first) && tidy.Spaced(string(last), string(first)) != string(last)+string(first)
}
