package front

import (
	"strings"
	"unicode"

	"earshot/internal/bounded"
)

// maxMarks is more accents than any script puts on a letter. Further ones would pile up out of sight.
const maxMarks = 8

// Plain makes text safe to show. Control, bidirectional and other invisible characters become a visible
// mark, so that they can neither rearrange what is shown nor travel unseen in a draft. Line breaks stay.
func Plain(text string) string {
	var before rune
	marks := 0
	return strings.Map(func(r rune) rune {
		marks++
		if !unicode.IsMark(r) {
			marks = 0
		}
		switch {
		case r == '\r', r == '\u2028', r == '\u2029':
			r = '\n'
		case r == '\t':
			r = ' '
		case marks > maxMarks, invisible(r) && !modifies(before, r):
			r = unicode.ReplacementChar
		}
		before = r
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func invisible(r rune) bool {
	const blankBraille = '\u2800'
	return r != '\n' && (r == blankBraille ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
}

// modifies reports whether r is an ordinary part of an emoji or of a joined script, given the character before it.
func modifies(before, r rune) bool {
	switch r {
	case '\u200c', '\u200d':
		return before >= '\u0590' && unicode.In(before, unicode.L, unicode.M, unicode.So, unicode.Sk) &&
			before != unicode.ReplacementChar && !unicode.Is(unicode.Han, before)
	case '\ufe0e', '\ufe0f':
		return before > unicode.MaxASCII && unicode.IsSymbol(before) && before != unicode.ReplacementChar || strings.ContainsRune("#*0123456789ℹ‼⁉〰〽", before)
	}
	return false
}

// Line is Plain on one line of at most limit characters.
func Line(text string, limit int) string {
	return bounded.Opening(strings.Join(strings.Fields(Plain(text)), " "), limit)
}
