package speakable

import "slices"

// These are lengths as spokenLength counts them.
const (
	// shortReply is said whole.
	shortReply = 400
	// The opening and the ending are each a sentence, and as many more as fit.
	openingLength = 160
	endingLength  = 120
	// closingLength is how near the end a question counts as the closing one, lists aside.
	closingLength = 400
)

// Summary is a short message whole. Of a long one it is the opening, the ending, every sentence that may report a failure,
// and a closing question with all that follows it.
func Summary(message string) Text {
	language, all := read(message)
	if fitting(all, shortReply) == len(all) {
		return textOf(language, all)
	}
	reversed := slices.Clone(all)
	slices.Reverse(reversed)
	opening, ending := max(1, fitting(all, openingLength)), max(1, fitting(reversed, endingLength), throughQuestion(reversed))

	var kept []sentence
	skipped := false
	for i, s := range all {
		switch {
		case i < opening || i >= len(all)-ending || s.failure:
			kept = append(kept, s)
		case !skipped:
			kept, skipped = append(kept, sentence{text: wordingFor(language).skipped}), true
		}
	}
	return textOf(language, kept)
}

// fitting is how many of the first sentences fit in a length.
func fitting(sentences []sentence, length int) int {
	for i, s := range sentences {
		length -= spokenLength(s.text)
		if length < 0 {
			return i
		}
	}
	return len(sentences)
}

// throughQuestion is how many sentences, counted from the end, reach back to the first closing question.
func throughQuestion(reversed []sentence) (count int) {
	length := 0
	for i, s := range reversed {
		if length > closingLength {
			break
		}
		if endsWithAny(s.text, "?？") {
			count = i + 1
		}
		if !s.listed {
			length += spokenLength(s.text)
		}
	}
	return count
}
