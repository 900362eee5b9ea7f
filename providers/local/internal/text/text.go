// Package text tidies what Whisper writes.
package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/internal/lazy"
)

// annotation matches a description of a sound, such as [BLANK_AUDIO] or (typing), but not f(x) or a[0].
var annotation = lazy.Regexp(`(^|[\s\p{Han}。，！？])(?:\s*(?:\[[^\]]*\]|\([^)]*\)|（[^）]*）|【[^】]*】|\*[^*\s][^*]*\*|♪[^♪]*♪|[♪♫]|>>))+`)

// Clean removes annotations and stray spacing. It returns "" if no word is left.
func Clean(s string) string {
	s = annotation().ReplaceAllString(strings.ReplaceAll(s, string(utf8.RuneError), ""), "$1")
	if !strings.ContainsFunc(s, alphanumeric) {
		return ""
	}
	s = strings.TrimPrefix(strings.Join(strings.Fields(s), " "), "- ")
	for strings.HasSuffix(s, ". .") {
		s = strings.TrimSuffix(s, " .")
	}
	return s
}

// Join puts a space between two texts, unless either side is in a script that has none.
func Join(a, b string) string {
	last, _ := utf8.DecodeLastRuneInString(a)
	first, _ := utf8.DecodeRuneInString(b)
	if a == "" || b == "" || strings.ContainsRune("。，！？、；：", last) {
		return a + b
	}
	if unspaced(last) && unspaced(first) {
		return a + "，" + b // the pause is all that tells two unpunctuated clauses apart
	}
	return a + " " + b
}

// word matches what can be said as one: a word, or a character of Chinese.
var word = lazy.Regexp(`\p{Han}|[^\p{Han}\s\p{P}]+`)

// Words returns the words of s in lower case.
func Words(s string) []string { return word().FindAllString(strings.ToLower(s), -1) }

// CutLoop finds the first phrase that comes at least times in a row, and keeps only its first occurrence.
func CutLoop(s string, times int) (cut string, found bool) {
	spans := word().FindAllStringIndex(s, -1)
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = strings.ToLower(s[span[0]:span[1]])
	}
	start, length := firstLoop(words, times)
	if length == 0 {
		return s, false
	}
	end := start + length
	for end < len(words) && words[end] == words[end-length] {
		end++
	}
	rest := ""
	if end < len(words) { // a loop that runs to the end takes its unfinished last round with it
		rest = s[spans[end-(end-start)%length][0]:]
	}
	return strings.TrimSpace(s[:spans[start+length][0]] + rest), true
}

// firstLoop returns the earliest phrase that comes times in a row, and the shortest of those. length is 0 if there is none.
// A phrase of n words covers one of every n positions, so only those are probed: n log n probes in all.
func firstLoop(words []string, times int) (start, length int) {
	start = len(words)
	for n := 1; times*n <= len(words); n++ {
		recurs := func(i int) bool { return i+n < len(words) && words[i] == words[i+n] }
		for probe := start - 1; probe >= 0; probe -= n {
			from, to := probe, probe
			for from > max(0, probe-n+1) && recurs(from-1) {
				from--
			}
			enough := from + (times-1)*n
			for to < enough && recurs(to) {
				to++
			}
			if to == enough {
				start, length = from, n
			}
		}
	}
	return start, length
}

// Echoes reports whether s has words, and none but those of prompt.
func Echoes(s, prompt string) bool {
	said, prompted := Words(s), Words(prompt)
	return len(said) > 0 && !slices.ContainsFunc(said, func(w string) bool { return !slices.Contains(prompted, w) })
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func unspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }
