package words

import (
	"math/bits"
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
		m.favour -= rank << 10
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
	if found && (best.accepted || s.marks != "") || !english || length == 0 || len(s.tokens) == 1 && !s.strange {
		return best, found
	}
	limit := s.tolerance()
	for rank, x := range indexes {
		errors := min(limit/7, (length+1)/5, 2)
		switch large := len(x.terms) > smallIndex; {
		case large && (evidence < fair || length < 2):
			continue
		case length > 2 && (evidence >= enough+fair || s.strange && !large):
			errors = min(limit/7, (length+3)/5, 2)
		case large && evidence < enough:
			errors = min(errors, length/7, 1)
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

// closeEnough is the distance up to which the name's words may be what was really said.
const closeEnough = 8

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
	return min(3*len(s.sound)/2, 22)
}

// weigh decides whether the span is the term, which is d away from it in sound.
func (s *span) weigh(t *term, evidence, d int, exact bool) (m match, ok bool) {
	parts := withoutMarks(partsOf(t.name))
	if !s.keepsMeaning(t.name, parts) || !s.marksAgree(t) {
		return m, false
	}
	// "An error" is not onError, although "a weight" may be "await".
	if listed(" a an the ", s.first().word) && !exact && (classOf(parts[0])&grammatical != 0 || d > 3 && len(s.sound) < 12) {
		return m, false
	}
	if d <= closeEnough && len(t.sound) >= 8 { // short names are too like everything
		evidence = max(evidence, s.evidenceAs(parts))
	}
	points := evidence + s.fromWords(parts) + s.fromTerm(t, parts)
	if !exact {
		points -= s.doubt(t, parts, d)
	}
	m = match{name: t.name, exact: exact, accepted: points >= enough, fit: 10*len(s.sound) - 4*d, favour: s.favour(t)}
	if exact {
		m.fit += 5
	}
	if t.origin == builtIn && (d <= 3 || s.strange && d <= len(s.sound) && len(s.sound) > 5) && s.meansNothingElse() {
		m.accepted = true
	}
	// One plain word changes only into a spelling that someone chose for it.
	if len(s.tokens) == 1 && len(s.parts) == 1 && exact {
		chosen := t.origin >= builtIn && !s.first().is(common) && !strings.ContainsAny(t.name, "+#")
		m.accepted = chosen || m.accepted && s.strange && len(parts) > 1
	}
	return m, true
}

// meansNothingElse is true of "web pack" and "engine X", but not of "make file", "fast API" or "my pie".
func (s *span) meansNothingElse() bool {
	first, last := s.first(), s.last()
	if s.pauses > 0 || len(s.sound) < 5 || first.is(grammatical) || last.is(grammatical) {
		return false
	}
	return s.strange || !first.is(verb) && !last.is(common) || !first.is(verb|adjective) && last.is(noun|uncountable) && !last.is(plural)
}

// marksAgree reports whether the name has every mark that was said, and lacks none that is always said.
func (s *span) marksAgree(t *term) bool {
	for _, mark := range s.marks {
		// A recogniser that writes marks itself often picks the wrong one.
		if !strings.ContainsRune(t.name, mark) && (mark == '.' || mark == '/' || !strings.ContainsAny(t.name, "_-")) {
			return false
		}
	}
	// index.ts is not index.js, however alike they sound.
	said, ending := extensionSaid(s.last().word), strings.ReplaceAll(lettersOf(t.name), "yml", "yaml")
	if said != "" && strings.Contains(s.marks, ".") && !strings.HasSuffix(ending, said) && !strings.HasSuffix(lettersOf(t.name), s.last().word) {
		return false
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
	if listed(" throw throws raise raises catch ", s.left(2).word) && s.left(1).is(determiner) && isUpper(t.name[0]) {
		points += enough + slight // a class takes an article
	}
	if t.origin >= dependency && listed(" run install upgrade pin ", s.left(1).word) {
		points += slight + slight/2
	}
	switch {
	case t.asProse >= 8:
		points -= slight + slight/2
	case t.asProse >= 2:
		points -= slight
	case t.asProse == 0 && t.origin == defined:
		points += slight / 2
	}
	if slices.ContainsFunc(s.tokens, func(t token) bool { return !t.is(common) }) {
		points += slight / 2
	}
	if t.origin <= defined && len(parts) == 1 && !s.strange {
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
	points := 15*d/len(s.sound) + d*d/25
	if len(s.sound) < 9 {
		points += slight / 2
	}
	if !s.strange && d > 3 && len(parts) < 3 {
		points += min(d, slight)
	}
	if len(s.sound) < 6 && s.marks == "" {
		points += slight
	}
	// Where two words of a long name are right, the rest is seldom chance.
	shared := 0
	for _, part := range parts {
		if slices.Contains(s.parts, part) {
			shared++
		}
	}
	if shared >= 2 && shared >= len(parts)-1 && len(parts) > 2 && s.marks == "" {
		points -= min(points, slight)
	}
	// A name must not swallow the small words beside it.
	needless := func(without []string) bool { return distance(soundOf(without), t.sound, d) <= d }
	if s.first().is(grammatical) && needless(s.parts[1:]) || s.last().is(grammatical) && needless(s.parts[:len(s.parts)-1]) {
		points += enough
	} else if d > 3 && (s.first().is(grammatical) && s.parts[0] != parts[0] || s.last().is(grammatical) && !s.right.is(kind)) {
		points += slight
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

// favour prefers the spelling that was heard or that the sentence calls for, then a public one, then the commonest.
func (s *span) favour(t *term) int {
	favour := 4 * bits.Len16(t.count)
	if t.documented || t.origin == dependency {
		favour += 12
	}
	if capitalised := isUpper(s.last().text[0]) && !isShouted(s.last().text); capitalised == isUpper(t.name[0]) {
		favour += 2
	}
	if isShouted(t.name) && isShouted(s.first().text) && isShouted(s.last().text) {
		favour += 100
	}
	if listed(" class type struct interface ", s.right.word) && isUpper(t.name[0]) && !isShouted(t.name) {
		favour += 100
	}
	if saidUnderscore := s.left(1).word == "underscore"; saidUnderscore == (t.name[0] == '_') {
		favour += 10
	}
	if len(s.tokens) == 1 && t.name == s.first().text {
		favour += 1 << 16
	}
	return favour
}

func abs(n int) int { return max(n, -n) }
