package correction

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/internal/bounded"
	"earshot/speech/words"
)

const (
	// A search by sound covers what the user can be looking at.
	soundSearchWords  = 300
	longestMishearing = 5 // words
)

type span struct{ start, end int }

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// word is a Chinese character, or a run of other letters with any marks inside it.
var word = pattern(`\p{Han}|[^\p{Han}\s，。！？、；：]*[^\p{Han}\s\pP\pS]`)

func wordsOf(text string) (spans []span) {
	for _, at := range word().FindAllStringIndex(text, -1) {
		skipped := strings.IndexFunc(text[at[0]:at[1]], alphanumeric)
		spans = append(spans, span{at[0] + max(skipped, 0), at[1]})
	}
	return spans
}

// letters is text without case, spaces and marks, so that "await pasted" and awaitPasted are the same.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if !alphanumeric(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// findWritten returns the last place where the draft has the letters of target, as whole words.
func findWritten(draft, target string) (last span, found bool) {
	wanted := []rune(letters(target))
	var have []rune
	var offsets []int
	for at, r := range draft {
		if alphanumeric(r) {
			have, offsets = append(have, unicode.ToLower(r)), append(offsets, at)
		}
	}
	for i := len(have) - len(wanted); i >= 0 && len(wanted) > 0; i-- {
		if !slices.Equal(have[i:i+len(wanted)], wanted) {
			continue
		}
		lastLetter := offsets[i+len(wanted)-1]
		_, size := utf8.DecodeRuneInString(draft[lastLetter:])
		at := span{offsets[i], lastLetter + size}
		if boundary(draft, at.start) && boundary(draft, at.end) && !sentenceEnd().MatchString(draft[at.start:at.end]) {
			return at, true
		}
	}
	return span{}, false
}

// boundary reports whether a word begins or ends at a byte.
func boundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	negated := strings.HasPrefix(text[at:], "'t") || strings.HasPrefix(text[at:], "’t") // "can" is not in "can't"
	return !negated && (!alphanumeric(before) || !alphanumeric(after) || isHan(before) || isHan(after))
}

// findBySound returns the words near the draft's end that sound like target without being it: the nearest in length, then the last.
func findBySound(draft, target string) (best span, found bool) {
	recent, wanted := bounded.Last(wordsOf(draft), soundSearchWords), letters(target)
	bestDifference := 0
	for i, first := range recent {
		for _, last := range recent[i:min(i+longestMishearing, len(recent))] {
			text := draft[first.start:last.end]
			difference := max(len(letters(text))-len(wanted), len(wanted)-len(letters(text)))
			if (found && difference > bestDifference) || strings.Contains(letters(text), wanted) || sentenceEnd().MatchString(text) {
				continue
			}
			if words.SoundsLike(text, target) {
				best, bestDifference, found = span{first.start, last.end}, difference, true
			}
		}
	}
	return best, found
}
