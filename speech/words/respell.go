package words

import (
	"cmp"
	"slices"
	"strings"
)

// Change is one respelling: its range of bytes in the result, and the words that it replaced.
type Change struct {
	Start, End int
	Said       string
}

// Respell writes the names that text sounds like, and leaves prose as it is. Earlier indexes win ties, and common
// developers' words are always known. No negation or restriction is lost.
func Respell(text string, indexes ...*Index) (string, []Change) {
	indexes = slices.DeleteFunc(slices.Clone(indexes), func(x *Index) bool { return x == nil })
	indexes = append(indexes, developersWords())
	tokens := tokenize(text, indexes)
	taken := make([]bool, len(tokens))
	var edits []edit
	for _, m := range slices.Concat(matches(tokens, indexes), dictated(tokens), homophones(tokens)) {
		m = withOuterMarks(m, tokens)
		if slices.Contains(taken[m.from:m.to], true) {
			continue
		}
		for i := m.from; i < m.to; i++ {
			taken[i] = true
		}
		edits = append(edits, editFor(m, text, tokens))
	}
	return apply(text, append(edits, chineseEdits(text, indexes)...))
}

// matches returns the names found in the indexes, the best first. They may overlap.
func matches(tokens []token, indexes []*Index) (accepted []match) {
	english := mostlyEnglish(tokens)
	var prose []match
	for from := range tokens {
		for to := from + 1; to <= min(len(tokens), from+longestName+2); to++ {
			s, ok := spanOf(tokens, from, to)
			if !ok || s.marks == "" && len(s.parts) > longestUnmarked {
				continue
			}
			m, found := s.bestMatch(indexes, english)
			m.from, m.to = from, to
			if m.accepted && !cutsDictatedName(tokens, m) {
				accepted = append(accepted, m)
			} else if found && m.exact {
				prose = append(prose, m)
			}
		}
	}
	// Words that spell one name and were judged prose are not part of a worse match either.
	accepted = slices.DeleteFunc(accepted, func(m match) bool {
		return !m.exact && slices.ContainsFunc(prose, func(p match) bool { return p.from < m.to && m.from < p.to && p.fit > m.fit })
	})
	slices.SortStableFunc(accepted, func(a, b match) int { return cmp.Compare(b.fit, a.fit) })
	return accepted
}

// longestUnmarked is the most words that a name has when no mark in it is said.
const longestUnmarked = 7

// mostlyEnglish reports whether English spelling rules apply. In another language every word would seem misheard.
func mostlyEnglish(tokens []token) bool {
	english := 0
	for _, t := range tokens {
		if t.is(common) && len(t.word) > 2 || listed(" is it to of i or at by if we ", t.word) || t.isChinese() || markNamed(t.word) != 0 {
			english++
		}
	}
	return 4*english >= len(tokens)
}

// withOuterMarks takes in the marks that were said around a name such as __init__ or .gitignore.
func withOuterMarks(m match, tokens []token) match {
	for i := 0; m.from > 0 && i < len(m.name) && markNamed(tokens[m.from-1].word) == m.name[i]; i++ {
		m.from--
	}
	for i := len(m.name) - 1; m.to < len(tokens) && i >= 0 && markNamed(tokens[m.to].word) == m.name[i]; i-- {
		m.to++
	}
	return m
}

type edit struct {
	start, end int
	name       string
}

func editFor(m match, text string, tokens []token) edit {
	e := edit{tokens[m.from].start, tokens[m.to-1].end, m.name}
	// Outer marks that are written already are not written twice.
	core := strings.TrimLeft(m.name, "._-@")
	if lead := m.name[:len(m.name)-len(core)]; strings.HasSuffix(tokens[m.from].gap, lead) {
		e.start -= len(lead)
	}
	if tail := m.name[len(strings.TrimRight(m.name, "_+#")):]; strings.HasPrefix(text[e.end:], tail) {
		e.end += len(tail)
	}
	return e
}

func apply(text string, edits []edit) (string, []Change) {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var out strings.Builder
	var changes []Change
	done := 0
	for _, e := range edits {
		said := text[e.start:e.end]
		if e.start < done || said == e.name {
			continue
		}
		out.WriteString(text[done:e.start])
		changes = append(changes, Change{out.Len(), out.Len() + len(e.name), said})
		out.WriteString(e.name)
		done = e.end
	}
	return out.String() + text[done:], changes
}
