package speakable

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/internal/trouble"
)

const (
	sentenceMarks = ".!?。！？"
	clauseMarks   = ",;:，；：、"
	closingMarks  = `"')”’）」`

	// These are lengths as spokenLength counts them, where 15 take about a second to say.
	longestSentence = 400
	// longestPiece bounds the memory and the wait for one pass of a voice.
	longestPiece = 200
	// firstPiece is short because nothing is heard until it is ready.
	firstPiece = 40
	// lastWord is not worth a cut, which would leave it on its own.
	lastWord = 10
)

var abbreviations = strings.Fields("e.g. i.e. vs. cf. mr. mrs. ms. dr. approx.")

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// weight is how long a character takes to say, in Latin letters.
func weight(r rune) int {
	if r >= '⺀' { // from here on, a character is a syllable
		return 3
	}
	return 1
}

func spokenLength(text string) (length int) {
	for _, r := range text {
		length += weight(r)
	}
	return length
}

// sentences makes each sentence of a paragraph speakable, and ends it with a mark so that the voice pauses.
func (w *wording) sentences(paragraph string, listed bool) (all []sentence) {
	for _, written := range split(w.shortenURLs(paragraph)) {
		for rest := w.respell(written); strings.ContainsFunc(rest, isWordCharacter); {
			var said string
			said, rest = cutAt(rest, longestSentence)
			if !endsWithAny(said, sentenceMarks+clauseMarks) {
				said += w.fullStop
			}
			all = append(all, sentence{text: said, failure: trouble.InProse(said), listed: listed})
		}
	}
	return all
}

func endsWithAny(text, marks string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, closingMarks))
	return strings.ContainsRune(marks, last)
}

// split cuts plain text into sentences, none of them blank. Each line ends one.
func split(text string) (sentences []string) {
	start, judged := 0, 0
	endAt := func(end int) {
		if s := strings.TrimSpace(text[start:end]); s != "" {
			sentences = append(sentences, s)
		}
		start = end
	}
	for i, r := range text {
		switch {
		case i < judged:
		case r == '\n':
			endAt(i)
		case strings.ContainsRune(sentenceMarks, r):
			rest := strings.TrimLeft(text[i:], sentenceMarks+closingMarks)
			next, _ := utf8.DecodeRuneInString(rest)
			end := len(text) - len(rest)
			judged = end
			wide := r > unicode.MaxASCII || (r != '.' && unicode.Is(unicode.Han, next))
			if wide || (unicode.IsSpace(next) && !abbreviated(text[start:end])) {
				endAt(end)
			}
		}
	}
	endAt(len(text))
	return sentences
}

func abbreviated(text string) bool {
	return slices.Contains(abbreviations, strings.ToLower(text[strings.LastIndexAny(text, " (")+1:]))
}

// cutAt cuts a text that is longer than limit after its last clause that fits, or else after its last word that does.
func cutAt(text string, limit int) (head, rest string) {
	length, clause, word := 0, 0, 0
	for i, r := range text {
		length += weight(r)
		if length > limit {
			at := i
			if clause > 0 {
				at = clause
			} else if word > 0 {
				at = word
			}
			return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at:])
		}
		if r == ' ' {
			word = i
		}
		if endsClause(text, i, r) {
			clause = i + utf8.RuneLen(r)
		}
	}
	return text, ""
}

// endsClause is false of the marks in 1,000 and 12:30.
func endsClause(text string, at int, r rune) bool {
	return strings.ContainsRune(clauseMarks, r) && (r > unicode.MaxASCII || strings.HasPrefix(text[at+1:], " "))
}

// Pieces cuts plain text into what a voice should take at a time: sentences, and the clauses of long ones.
func Pieces(text string) (pieces []string) {
	for _, rest := range split(text) {
		for rest != "" {
			limit := longestPiece
			if len(pieces) == 0 && spokenLength(rest) > firstPiece+lastWord {
				limit = firstPiece
			}
			var piece string
			piece, rest = cutAt(rest, limit)
			if rest != "" && !endsWithAny(piece, clauseMarks) {
				piece += "," // or the voice would fall as at a sentence's end
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
