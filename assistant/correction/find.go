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
// A place that is written just like target comes before a later one that is not, and that before part of a name.
func findWritten(draft, target string) (best span, found bool) {
	bestFit := -1
	signs := target[len(strings.TrimRight(target, "+#")):] // of C++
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
		after := draft[at.end:]
		at.end += len(after) - len(strings.TrimLeft(after, "+#"))
		text := draft[at.start:at.end]
		if !boundary(draft, at.start) || !boundary(draft, at.end) || sentenceEnd().MatchString(text) ||
			draft[lastLetter+size:at.end] != signs || !slices.Equal(digits().FindAllString(text, -1), digits().FindAllString(target, -1)) {
			continue
		}
		fit := 0
		if !joined(draft, at.start-1) && !joined(draft, at.end) {
			fit += 2
		}
		if strings.EqualFold(text, target) {
			fit++
		}
		if fit > bestFit {
			best, bestFit = at, fit
		}
	}
	return best, bestFit >= 0
}

// joined reports whether the byte is a mark inside a name, as in bucket_test.go.
func joined(text string, at int) bool {
	if at < 1 || at >= len(text) || !strings.ContainsRune("_.-/", rune(text[at])) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at+1:])
	return alphanumeric(before) && alphanumeric(after)
}

// insideNumber finds the mark of 1.5 or 10,000.
var insideNumber = pattern(`\d[.,:]\d`)

// boundary reports whether a word begins or ends at a byte.
func boundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	negated := strings.HasPrefix(text[at:], "'t") || strings.HasPrefix(text[at:], "’t") // "can" is not in "can't"
	inNumber := insideNumber().MatchString(text[max(at-2, 0):min(at+2, len(text))])
	return !negated && !inNumber && (!alphanumeric(before) || !alphanumeric(after) || isHan(before) || isHan(after))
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

// findByLetters returns the word of the last sentence that begins like target and has most of its letters, in order.
// Names are not said as they are written, so "Shivon" does not sound like Siobhan by any rule.
func findByLetters(draft, target string) (best span, found bool) {
	wanted, from, most := []rune(letters(target)), lastSentence(strings.TrimRightFunc(draft, unicode.IsSpace)), 0
	for _, at := range bounded.Last(wordsOf(draft), soundSearchWords) {
		text := draft[at.start:at.end]
		have := []rune(letters(text))
		if at.start < from || len(have) == 0 || len(wanted) == 0 || have[0] != wanted[0] || negation().MatchString(text) {
			continue
		}
		if shared := inCommon(have, wanted); shared >= most && 2*shared > max(len(have), len(wanted)) {
			best, most, found = at, shared, true
		}
	}
	return best, found
}

// inCommon is the length of the longest common subsequence.
func inCommon(a, b []rune) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		above := slices.Clone(row)
		for j, y := range b {
			row[j+1] = max(row[j], above[j+1])
			if x == y {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(b)]
}
