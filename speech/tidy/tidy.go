// Package tidy turns dictation into what the speaker meant to write, by rule.
//
// It knows English and Chinese, and leaves other languages alone. It never removes a negation or a restriction,
// and where words can be read in two ways it keeps them.
package tidy

import (
	"strings"
	"unicode"
)

// Text drops fillers and false starts, applies corrections such as "five, no wait, twenty", and writes numbers
// from ten up in digits.
func Text(s string) string {
	if strings.ContainsFunc(s, isHan) && !strings.ContainsFunc(s, isKana) {
		return chinese(s)
	}
	t := split(s)
	if !t.isEnglish() {
		return s
	}
	t.dropFillers()
	t.dropFalseStarts()
	t.applyCorrections()
	t.writeNumbers()
	return t.String()
}

func isHan(r rune) bool  { return unicode.Is(unicode.Han, r) }
func isKana(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }
