package words

import (
	"slices"
	"strings"
)

// A match is a name that a span may stand for.
type match struct {
	from, to int // in tokens
	name     string
	exact    bool // it has the span's letters
	accepted bool // or else the words are more likely prose
	fit      int  // how much speech it explains, and how well
	favour   int  // decides between names that fit alike
}

// bestMatch looks a span up in every index.
func (s *span) bestMatch(indexes []*Index, english bool) (best match, found bool) {
	evidence := s.evidence()
	consider := func(m match, rank int) {
		m.favour -= rank << 8
		if !found || m.beats(best) {
			best, found = m, true
		}
	}
	for rank, x := range indexes {
		x.spelt(s.letters, func(t *term) {
			if m, ok := s.weigh(t, evidence, 0, true); ok {
				consider(m, rank)
			}
		})
	}
	wanted, length := skeletonOf(s.sound)
	if found && (best.accepted || s.marks != "") || !english || length < 2 || len(s.tokens) == 1 && !s.strange {
		return best, found
	}
	limit := s.tolerance()
	for rank, x := range indexes {
		errors := min(limit/7, (length+1)/5, 2)
		if len(x.terms) > smallIndex && evidence < enough {
			if evidence < fair {
				continue
			}
			errors = 0
		}
		x.near(wanted, errors, func(t *term) {
			if 5*abs(len(t.sound)-len(s.sound)) > limit {
				return
			}
			if d := distance(s.sound, t.sound, limit); d <= limit {
				if m, ok := s.weigh(t, evidence, d, false); ok && m.accepted {
					consider(m, rank)
				}
			}
		})
	}
	return best, found
}

// smallIndex is the size up to which searching costs too little to skip where the evidence is weak.
const smallIndex = 2000

func (m match) beats(other match) bool {
	if m.accepted != other.accepted {
		return m.accepted
	}
	return m.fit > other.fit || m.fit == other.fit && m.favour > other.favour
}

// tolerance is the furthest that a name may be from the span's sound. Real words were probably heard rightly.
func (s *span) tolerance() int {
	switch {
	case s.introduces() && !s.strange:
		return 2
	case s.strange:
		return min(2*len(s.sound), 26)
	}
	return min(3*len(s.sound)/2, 16)
}

// weigh decides whether the span is the term, which is d away from it in sound.
func (s *span) weigh(t *term, evidence, d int, exact bool) (m match, ok bool) {
	parts := withoutMarks(partsOf(t.name))
	if !s.keepsMeaning(t.name, parts) || !s.marksAgree(t) {
		return m, false
	}
	points := evidence + s.fromTerm(t, parts)
	if !exact {
		points -= s.doubt(t, parts, d)
	}
	m = match{name: t.name, exact: exact, accepted: points >= enough, fit: 10*len(s.sound) - 4*d, favour: s.favour(t)}
	if exact {
		m.fit += 5
	}
	// One plain word changes only into a spelling that someone chose for it.
	if len(s.tokens) == 1 && len(s.parts) == 1 && exact {
		chosen := t.origin >= builtIn && !s.first().is(common) && strings.EqualFold(t.name, s.first().text)
		m.accepted = chosen || m.accepted && s.strange && len(parts) > 1
	}
	return m, true
}

// marksAgree reports whether the name has every mark that was said, and lacks none that is always said.
func (s *span) marksAgree(t *term) bool {
	for _, mark := range s.marks {
		// A recogniser that writes marks itself often picks the wrong one.
		if !strings.ContainsRune(t.name, mark) && (mark == '.' || mark == '/' || !strings.ContainsAny(t.name, "_-")) {
			return false
		}
	}
	if t.origin == member {
		return strings.Contains(s.marks, ".")
	}
	return t.origin >= builtIn || !strings.Contains(t.name, "/") || strings.Contains(s.marks, "/")
}

func (s *span) fromTerm(t *term, parts []string) (points int) {
	switch t.origin {
	case vocabulary, builtIn:
		points = fair
	case mentioned, dependency:
		points = slight / 2
	}
	if t.origin == vocabulary && (len(parts) == 1 || strings.Contains(t.name, " ")) {
		points += slight // it is no identifier, so it takes articles like any word
	}
	switch {
	case t.asProse >= 8:
		points -= slight + slight/2
	case t.asProse >= 2:
		points -= slight
	}
	if slices.ContainsFunc(s.tokens, func(t token) bool { return !t.is(common) }) {
		points += slight / 2
	}
	if t.origin == used && len(parts) == 1 && !s.strange {
		points -= slight
	}
	dot := strings.LastIndexByte(t.name, '.')
	if dot >= 0 && t.origin < builtIn && !strings.Contains(s.marks, ".") {
		if dot == 0 || isEnglish(t.name[dot+1:]) {
			return points - fair
		}
		return points + slight
	}
	return points
}

// doubt is what it costs that the name is not quite what was heard.
func (s *span) doubt(t *term, parts []string, d int) int {
	points := slight/2 + 150*d/(10*len(s.sound))
	if !s.strange && d > 2 {
		points += slight
	}
	if len(s.sound) < 6 && s.marks == "" {
		points += slight
	}
	// A name must not swallow the small words beside it.
	if s.first().is(grammatical) && s.parts[0] != parts[0] && d > 2 {
		points += fair
	}
	if s.last().is(grammatical) && s.parts[len(s.parts)-1] != parts[len(parts)-1] && d > 2 {
		points += fair
	}
	// A word that the lists lack is usually still a word, and so is what it resembles.
	if len(parts) == 1 && t.origin < dependency {
		points += fair
	}
	if len(s.tokens) == 1 && d > 3 {
		points += fair
	}
	return points
}

// favour prefers the spelling that was heard, then one that is declared, then the commonest.
func (s *span) favour(t *term) int {
	favour := min(int(t.count), 100)
	if t.origin >= defined {
		favour += 100
	}
	if isShouted(t.name) == (isShouted(s.first().text) && isShouted(s.last().text)) {
		favour += 50
	}
	if len(s.tokens) == 1 && t.name == s.first().text {
		favour += 1 << 16
	}
	return favour
}

func abs(n int) int { return max(n, -n) }
