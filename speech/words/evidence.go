package words

import "strings"

// Evidence that words are a name, and not prose, is counted in points.
const (
	slight = 10
	fair   = 20
	enough = 30
)

// evidence weighs the span's place in its sentence, whichever name it may be.
//
// A name stands where a noun does, but takes no article and need not look like a noun. So "the file size is small"
// is prose, while "a test for read bindings" and "rename file size" are not English unless they hold a name.
func (s *span) evidence() int {
	points := max(s.fromLeft(), 0) + s.fromRight() + s.fromWriting() - s.pauses*fair
	content := 0
	for _, t := range s.tokens {
		if !t.is(grammatical) {
			content += min(len(t.parts), len(t.word)-1)
		}
	}
	points += slight * min(max(content-2, 0), 3)
	if len(s.tokens) > 1 && s.marks == "" {
		if s.first().is(grammatical) && !s.left(1).is(naming|preposition|asking) {
			points -= slight
		}
		if s.last().is(grammatical) && !isLetterName(s.last()) {
			points -= fair
		}
	}
	return points
}

func (s *span) fromLeft() int {
	left, first := s.left(1), s.first()
	commands := first.is(verb) && len(s.tokens) > 1
	question := left.is(auxiliary) && (len(s.before) == 1 || s.left(2).is(asking))
	switch {
	case left.isChinese(), left.word == "" && s.right(1).isChinese():
		return enough
	case left.is(determiner):
		if commands && !first.is(noun) {
			return fair
		}
		return 0
	case left.word == "rename":
		return enough + s.fromShape()
	case left.is(naming) && !s.left(2).is(determiner), left.is(kind) && !left.is(verb):
		return fair + slight/2 + s.fromShape()
	case commands && !question && (left.word == "" || left.is(beforeVerb)):
		// It may be the sentence's verb, though then a singular object would have an article.
		if s.endsInSingular() {
			return slight
		}
		return 0
	case question, left.is(preposition | asking), left.is(verb|verbForm) && !s.left(2).is(determiner|adjective), left.is(thinking):
		return fair + s.fromShape()
	case left.word == "", left.is(conjunction):
		return slight + s.fromShape()
	}
	return 0
}

// fromShape weighs how badly the words would do as a noun with no article.
func (s *span) fromShape() int {
	first := s.first()
	switch {
	case len(s.tokens) == 1:
		return 0
	case first.is(verb) && !first.is(noun), first.is(auxiliary | preposition):
		return fair
	case first.is(verb) && s.endsInSingular():
		return slight + slight/2
	case first.is(verb), s.endsInSingular():
		return slight
	}
	return 0
}

func (s *span) endsInSingular() bool {
	last := s.last()
	return !last.is(uncountable|plural|grammatical) && !strings.HasSuffix(last.word, "ing")
}

func (s *span) fromRight() int {
	right := s.right(1)
	subject := s.left(1).word == "" || s.left(1).is(conjunction|asking|thinking|auxiliary)
	switch {
	case right.is(kind) && s.left(1).is(determiner):
		return enough
	case right.is(kind):
		return slight
	case s.left(1).word == "what" && right.word == "does":
		return fair
	case subject && (right.is(auxiliary) || right.is(verbForm) && right.is(plural)):
		if s.first().is(verb) && !s.first().is(noun) {
			return enough
		}
		return slight / 2
	case right.is(determiner) && s.first().is(verb) && !s.left(1).is(verb|auxiliary):
		return -slight
	case right.is(noun) && !right.is(verb|verbForm|adjective):
		return -slight - slight/2 // the words describe that noun
	}
	return 0
}

// fromWriting weighs the signs that the speaker or the recogniser took the words for code.
func (s *span) fromWriting() (points int) {
	if s.marks != "" {
		return enough + fair
	}
	shouted, capitals := 0, 0
	for i, t := range s.tokens {
		switch {
		case isShouted(t.text):
			shouted++
		case len(t.parts) > 1 && digitsOf(t.word) == "":
			points = fair
		case isUpper(t.text[0]) && t.word != "i" && (i > 0 || len(s.before) > 0):
			capitals++
		}
	}
	switch {
	case shouted > 1 && shouted == len(s.tokens):
		return enough + slight
	case s.strange:
		return points + fair
	case capitals > 0 && len(s.tokens) > 1:
		return points + slight
	}
	return points
}

// introduces reports whether the span is being given as a new name, which may well resemble an old one.
func (s *span) introduces() bool {
	for i, t := range s.before {
		if listed(" create called named new ", t.word) || t.word == "rename" && i < len(s.before)-1 {
			return true
		}
	}
	return false
}
