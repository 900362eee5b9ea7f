package words

import (
	"slices"
	"strings"
)

// A span is a run of tokens that might be one name.
type span struct {
	tokens         []token
	before         []token  // the nearest of its clause
	right          token    // the next in its clause, or an empty one
	parts          []string // without the names of marks
	letters, sound string
	marks          string // those said or written between its words, other than hyphens, which prose has too
	pauses         int    // commas and full stops between its words
	strange        bool
}

// spanOf returns tokens[from:to], unless no name could be said that way.
func spanOf(tokens []token, from, to int) (s span, ok bool) {
	s.tokens = tokens[from:to]
	first, last := tokens[from], tokens[to-1]
	if from > 0 && first.attached() || to < len(tokens) && tokens[to].attached() || first.parts == nil || last.parts == nil {
		return s, false
	}
	for i, t := range s.tokens {
		mark := markNamed(t.word)
		switch gap := strings.TrimSpace(t.gap); {
		case i == 0, gap == "-", gap == "" && !strings.Contains(t.gap, "\n"):
		case t.attached() && strings.Trim(gap, "._/") == "":
			if len(t.word) > 1 || len(s.tokens[i-1].word) > 1 { // not U.R.L.
				s.marks += gap
			}
		case gap == "," || gap == ".":
			if mark == 0 && markNamed(s.tokens[i-1].word) == 0 && len(s.tokens[i-1].word) > 1 {
				s.pauses++
			}
		default:
			return s, false
		}
		switch {
		case mark != 0 && i > 0 && i < len(s.tokens)-1:
			s.marks += string(mark)
		case t.parts == nil:
			return s, false
		case i > 0 && isLetterName(t) && isLetterName(s.tokens[i-1]):
			s.parts[len(s.parts)-1] += t.word
		default:
			s.parts = append(s.parts, t.parts...)
		}
		s.strange = s.strange || t.strange
	}
	start := from
	// People pause before a name, and the recogniser writes a comma.
	if from > 0 && first.gap == ", " && needsObject(tokens, from-1) {
		start--
	}
	for start > 0 && from-start < 8 && !tokens[start].startsClause() {
		start--
	}
	s.before = tokens[start:from]
	if to < len(tokens) && !tokens[to].startsClause() {
		s.right = tokens[to]
	}
	s.letters, s.sound = strings.Join(s.parts, ""), soundOf(s.parts)
	return s, s.pauses <= 1
}

func needsObject(tokens []token, at int) bool {
	t := tokens[at]
	command := at == 0 && t.is(verb) && !listed(" wait look listen stop see say ", t.word)
	return command || t.is(naming) || listed(" of to into with from for ", t.word)
}

func isLetterName(t token) bool { return len(t.text) == 1 && isUpper(t.text[0]) }

// left returns the nth token before the span in its clause, counting from 1, or an empty one.
func (s *span) left(n int) token {
	if n > len(s.before) {
		return token{}
	}
	return s.before[len(s.before)-n]
}

func (s *span) first() token { return s.tokens[0] }
func (s *span) last() token  { return s.tokens[len(s.tokens)-1] }

// keepsMeaning reports whether writing name for the span loses no negation, restriction or number.
func (s *span) keepsMeaning(name string, parts []string) bool {
	for i, t := range s.tokens {
		// "No cache" and "read only" must go on saying so, even where noCache and readOnly are names.
		atEdge := i == 0 || i == len(s.tokens)-1 && i < 3
		if t.is(restriction) && (!slices.Contains(parts, t.word) || atEdge && s.marks == "") {
			return false
		}
	}
	if strings.Join(parts, "") == s.letters {
		return true
	}
	for _, part := range parts {
		if classOf(part)&restriction != 0 && !slices.Contains(s.parts, part) {
			return false
		}
	}
	said := digitsOf(s.letters)
	return (said == "" || digitsOf(name) == "" || said == digitsOf(name)) && !opposes(s.parts, parts) && !opposes(parts, s.parts)
}

func digitsOf(s string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, s)
}

// opposes reports whether one of these words is the opposite of one of those, as "unmute" is of "mute".
func opposes(these, those []string) bool {
	if slices.Contains(these, "sync") && slices.Contains(those, "async") {
		return true
	}
	for _, word := range these {
		for _, prefix := range [...]string{"un", "non", "dis", "de", "in", "im"} {
			stem, found := strings.CutPrefix(word, prefix)
			if found && len(stem) > 2 && !slices.Contains(those, word) && !strings.Contains(strings.Join(those, ""), word) &&
				(slices.Contains(those, stem) || slices.Contains(those, "en"+stem)) {
				return true
			}
		}
	}
	return false
}
