package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// partsOf splits a name into lower-case words: parseURLs2_test.go gives parse, urls, 2, test and go.
func partsOf(name string) (parts []string) {
	name = withoutAccents(name)
	lower, start := lowerASCII(name), 0
	for i := 0; i <= len(name); i++ {
		inWord := i < len(name) && isAlphanumeric(name[i])
		if inWord && !startsPart(name, i) {
			continue
		}
		if start < i {
			parts = append(parts, lower[start:i])
		}
		start = i
		if !inWord {
			start++
		}
	}
	return parts
}

// withoutAccents also drops apostrophes, which do not end a word.
func withoutAccents(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' || r > unicode.MaxASCII && unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(name))
}

func startsPart(name string, i int) bool {
	if i == 0 {
		return false
	}
	before, c := name[i-1], name[i]
	if isDigit(before) != isDigit(c) || isLower(before) && isUpper(c) {
		return true
	}
	rest := name[i+1:]
	plural := strings.HasPrefix(rest, "s") && (len(rest) == 1 || !isLower(rest[1]))
	return isUpper(before) && isUpper(c) && rest != "" && isLower(rest[0]) && !plural
}

// lowerASCII keeps every byte in its place, which strings.ToLower does not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

// markNamed returns the mark that a word is the spoken name of, or 0.
func markNamed(word string) byte {
	switch word {
	case "dot", "点", "點":
		return '.'
	case "underscore", "下划线", "下劃線", "底線":
		return '_'
	case "slash", "斜杠", "斜線":
		return '/'
	case "dash", "hyphen", "横杠":
		return '-'
	}
	return 0
}

// withoutMarks leaves out the names of marks between words. Names and speech both lose them, so they still compare.
func withoutMarks(parts []string) []string {
	kept := make([]string, 0, len(parts))
	for i, part := range parts {
		if i == 0 || i == len(parts)-1 || markNamed(part) == 0 {
			kept = append(kept, part)
		}
	}
	return kept
}

// sayable reports whether a person could say a name. Hashes, keys and minified code fail.
func sayable(name string) bool {
	if len(name) < 3 || len(name) > 80 || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }) {
		return false
	}
	parts := partsOf(name)
	letters, numbers, scraps := 0, 0, 0
	for _, part := range parts {
		switch {
		case len(part) > 20, isDigit(part[0]) && len(part) > 5:
			return false
		case isDigit(part[0]):
			numbers++
		case len(part) <= 2 || !strings.ContainsAny(part, "aeiouy"):
			scraps++
			fallthrough
		default:
			letters += len(part)
		}
	}
	return letters >= 2 && numbers <= 2 && len(parts) <= longestName && (scraps <= 3 || 2*scraps < len(parts))
}

// longestName is in words.
const longestName = 12

func isShouted(word string) bool {
	return len(word) > 1 && word == strings.ToUpper(word) && word != strings.ToLower(word)
}
