package words

import (
	"slices"
	"strings"
)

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
	return s.fromLeft() + s.fromRight() + s.fromWriting() - s.pauses*fair
}

// evidenceAs weighs the sentence with a name's words in the span's place. A recogniser bends words towards English:
// "is buffer" becomes "his buffer", and "save key" a "safe key".
func (s *span) evidenceAs(parts []string) int {
	meant := *s
	meant.tokens = nil
	for _, part := range parts {
		meant.tokens = append(meant.tokens, token{word: part, class: classOf(part)})
	}
	return meant.fromLeft() + meant.fromRight() + s.fromWriting() - s.pauses*fair
}

func (s *span) fromLeft() int {
	left, first := s.left(1), s.first()
	commands := first.is(verb) && len(s.tokens) > 1
	switch {
	case left.isChinese(), left.word == "" && s.right.isChinese():
		if commands && !first.is(noun) {
			return enough + fair
		}
		return enough
	case s.opensClause():
		return fair + s.fromShape()
	case left.is(determiner):
		if commands && !first.is(noun) || first.is(preposition|auxiliary) && s.right.is(kind) {
			return fair
		}
		return 0
	case left.word == "rename":
		return enough + s.fromShape()
	case left.is(naming) && !s.left(2).is(determiner) && first.is(noun) && s.last().is(adjective|verbForm) && !s.last().is(noun|uncountable):
		return enough + fair // return agent busy
	case left.is(naming) && !s.left(2).is(determiner), left.is(kind) && !left.is(verb) && !first.is(grammatical|verb):
		return fair + slight/2 + s.fromShape()
	case s.isAskedAbout():
		return fair + s.fromShape()
	case commands && (left.word == "" || left.is(beforeVerb)):
		return s.fromVerbsPlace()
	case left.is(preposition | asking):
		if s.left(3).is(determiner) && listed(" up down out off ", left.word) { // a pop up message box
			return 0
		}
		return fair + s.fromShape()
	case s.followsVerb(), left.word == "me" && s.left(2).word == "show":
		return fair + s.fromShape()
	case left.word == "", left.is(conjunction):
		if first.is(grammatical) {
			return 0
		}
		return slight + s.fromShape()
	}
	return 0
}

// fromVerbsPlace weighs words that could be a verb and its object, though a singular object would have an article.
func (s *span) fromVerbsPlace() (points int) {
	if s.endsInSingular() {
		points = slight
	}
	wantsPlace := func(t token) bool { return listed(" add move pass compare change ", t.word) }
	if s.left(1).word == "to" && slices.ContainsFunc(s.before, wantsPlace) && !s.right.is(noun|determiner) {
		points += fair
	}
	return points
}

// opensClause reports whether the span is the subject in "I think X leaks" or "check that X works".
func (s *span) opensClause() bool {
	left := s.left(1)
	return s.precedesVerb() && (left.is(thinking) || left.word == "that" && s.left(2).is(verb|thinking))
}

func (s *span) precedesVerb() bool {
	right := s.right
	return right.is(auxiliary) || right.is(verbForm) && right.is(plural)
}

// isAskedAbout reports whether the span is the subject in "is X safe" or "why does X fail".
func (s *span) isAskedAbout() bool {
	return s.left(1).is(auxiliary) && (len(s.before) == 1 || s.left(2).is(asking))
}

func (s *span) followsVerb() bool {
	left, first := s.left(1), s.first()
	imperative := len(s.before) == 1 || s.left(2).is(beforeVerb)
	switch {
	case first.is(preposition): // rebase on main
		return false
	case first.is(auxiliary): // "use is valid", but not "cache is valid"
		return imperative && (left.is(action) || left.is(verb) && (!left.is(noun) || len(s.tokens) > 3))
	case left.word != "" && !left.is(common):
		return len(s.before) == 1
	}
	return left.is(verb) && (imperative || !left.is(noun)) || left.is(verbForm) && !s.left(2).is(determiner|adjective)
}

// fromShape weighs how badly the words would do as a noun with no article.
func (s *span) fromShape() (points int) {
	first := s.first()
	switch {
	case len(s.tokens) == 1:
		return 0
	case first.is(verb) && !first.is(noun), first.is(auxiliary | preposition):
		return fair
	case first.is(determiner):
		return 0
	case first.is(action), s.isAskedAbout() && first.is(adverb|verbForm) && !first.is(noun|adjective):
		points = slight
	case first.is(verb):
		points = slight / 2
	}
	if s.endsInSingular() {
		points += slight
	} else if s.last().is(uncountable) {
		points += slight / 2
	}
	return points
}

func (s *span) endsInSingular() bool {
	last := s.last()
	return !last.is(uncountable|plural|grammatical|adverb) && !strings.HasSuffix(last.word, "ing")
}

func (s *span) fromRight() int {
	left, right, first := s.left(1), s.right, s.first()
	singularVerb := listed(" is was does has ", right.word) || right.is(verbForm) && right.is(plural) && !right.is(noun)
	switch {
	case left.is(determiner) && listed(" function method class struct variable constant enum macro ", right.word):
		return 2 * enough
	case left.is(determiner) && right.is(kind):
		return enough
	case right.is(kind):
		return slight
	case left.word == "what" && right.word == "does":
		return fair
	case s.isAskedAbout() && listed(" used called defined declared set return do ", right.word):
		return fair
	case s.isAskedAbout() && (listed(" is was does ", left.word) && s.last().is(plural) || first.is(auxiliary)):
		return slight
	case s.precedesVerb() && (left.word == "" || left.is(conjunction|asking|thinking)):
		if first.is(verb) && !first.is(noun) || first.is(auxiliary) && right.is(auxiliary) || singularVerb && s.last().is(plural) {
			return enough
		}
		return slight
	case right.is(determiner) && first.is(verb) && !left.is(verb|auxiliary):
		return -slight
	case right.is(noun) && !right.is(verb|verbForm|adjective) && !s.isAskedAbout():
		return -slight - slight/2 // the words describe that noun
	}
	return 0
}

// fromWords weighs the name's own words. Prose seldom hits a long name by chance, and often a small word.
func (s *span) fromWords(parts []string) (points int) {
	for _, part := range parts {
		if classOf(part)&grammatical == 0 {
			points += slight
		} else {
			points += slight / 2
		}
	}
	points = min(max(points-fair, 0), enough) + min(max(len(s.sound)-12, 0), slight)
	if len(s.tokens) == 1 || s.marks != "" {
		return points
	}
	if !slices.ContainsFunc(s.tokens, func(t token) bool { return !t.is(grammatical) }) {
		points -= fair // to do
	}
	if classOf(parts[0])&grammatical != 0 && s.parts[0] == parts[0] && !s.left(1).is(naming|preposition) {
		points -= slight
	}
	if s.last().is(grammatical) && !isLetterName(s.last()) && s.right.word != "" && !s.right.is(kind|auxiliary|preposition|conjunction) && !s.isAskedAbout() {
		points -= fair
	}
	return points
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
			if t.is(common) && len(t.word) > 3 {
				capitals++
			}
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
	renames := slices.ContainsFunc(s.before, func(t token) bool { return t.word == "rename" })
	return renames && s.left(1).word == "to" || listed(" create called named new ", s.left(1).word) || s.left(2).word == "new" ||
		s.left(1).word == "it" && listed(" call name ", s.left(2).word)
}
