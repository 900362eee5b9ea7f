// Package bounded keeps lists and texts within a size.
package bounded

import (
	"strings"
	"unicode/utf8"
)

// Last returns at most the last limit items.
func Last[T any](list []T, limit int) []T { return list[max(0, len(list)-limit):] }

// Append adds an item, and drops the oldest to stay within limit.
func Append[T any](list []T, item T, limit int) []T { return append(Last(list, limit-1), item) }

// Opening cuts text to limit characters, the last of which is then an ellipsis.
func Opening(text string, limit int) string {
	for i := range text {
		limit--
		if _, size := utf8.DecodeRuneInString(text[i:]); limit == 0 && i+size < len(text) {
			return text[:i] + "…"
		}
	}
	return text
}

// Ends cuts the middle out of text, so that it has at most limit bytes.
func Ends(text string, limit int) string {
	const gap = " … "
	if len(text) <= limit {
		return text
	}
	kept := (limit - len(gap)) / 2
	return strings.ToValidUTF8(text[:kept]+gap+text[len(text)-kept:], "")
}
