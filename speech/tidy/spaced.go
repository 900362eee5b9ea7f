package tidy

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Spaced joins two pieces of dictation as they are, with a space where their scripts need one.
func Spaced(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	last, _ := utf8.DecodeLastRuneInString(a)
	first, _ := utf8.DecodeRuneInString(b)
	switch {
	case unicode.IsSpace(last), unicode.IsSpace(first), wideMark(last), wideMark(first):
		return a + b
	case unspaced(first) && unspaced(lastLetter(a)):
		return a + b
	}
	return a + " " + b
}

// lastLetter looks past closing marks, since recognisers often end Chinese with ASCII ones.
func lastLetter(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(s, unicode.IsPunct))
	return r
}

// unspaced reports whether r belongs to a script written without spaces.
func unspaced(r rune) bool {
	return isHan(r) || isKana(r)
}

// wideMark reports whether r is full-width punctuation, which brings its own spacing.
func wideMark(r rune) bool {
	return unicode.IsPunct(r) && (r >= 0x3000 && r <= 0x303F || r >= 0xFF00 && r <= 0xFF65)
}
