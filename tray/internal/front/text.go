package front

import (
	"strings"
	"unicode"

	"earshot/internal/bounded"
)

// Plain makes text safe to show. Control, bidirectional and other invisible characters become a visible
// mark, so that they can neither rearrange what is shown nor travel unseen in a draft. Line breaks stay.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			return '\n'
		case r == '\t':
			return ' '
		case r == '\u200c', r == '\u200d', r == '\ufe0e', r == '\ufe0f': // ordinary parts of emoji and joined scripts
			return -1
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Line is Plain on one line of at most limit characters.
func Line(text string, limit int) string {
	return bounded.Opening(strings.Join(strings.Fields(Plain(text)), " "), limit)
}
