package grammar

import "slices"

// A nounPhrase is the words between two links of a clause. It has none if it is a pronoun.
type nounPhrase struct {
	words    []token
	article  bool // it opens with one
	indirect bool // it follows a preposition
}

// nounPhrases splits a clause, or what follows its verb, at each article, pronoun and preposition.
func nounPhrases(tokens []token) (all []nounPhrase) {
	w := &words().task
	indirect, open := false, false
	for i := 0; i < len(tokens); {
		kind, n := w.links.match(tokens[i:], noMark)
		if m := w.nouns.length(tokens[i:]); m > n || n == 0 || tokens[i].quoted {
			kind, n = plainWord, max(m, 1)
		}
		if kind == pointer && open && len(all[len(all)-1].words) > 0 && tokens[i].text == "that" {
			kind = preposition // "the bug that ..."
		}
		switch kind {
		case preposition, coverb:
			indirect, open = true, false
		case article, pointer, pronoun, fronting:
			if !open || len(all[len(all)-1].words) > 0 {
				all = append(all, nounPhrase{article: kind == article, indirect: indirect})
			}
			indirect, open = false, true
		default:
			if !open {
				all = append(all, nounPhrase{indirect: indirect})
			}
			last := &all[len(all)-1]
			last.words = tokens[i-len(last.words) : i+n]
			indirect, open = false, true
		}
		i += n
	}
	for i := range all {
		all[i].words = withoutModifiers(all[i].words)
	}
	return all
}

func withoutModifiers(phrase []token) []token {
	w := &words().task
	for n := w.modifiers.ending(phrase); n > w.nouns.ending(phrase); n = w.modifiers.ending(phrase) {
		phrase = phrase[:len(phrase)-n]
	}
	return phrase
}

// head returns the kind of the noun that ends the phrase.
func (p nounPhrase) head() noun {
	if len(p.words) == 0 || p.words[len(p.words)-1].quoted {
		return unknown
	}
	if isExtension(p.words[len(p.words)-1]) {
		return asset
	}
	kind, _ := words().task.nouns.last(p.words)
	return max(kind, unknown)
}

func allAtLeast(kind noun, all []nounPhrase) bool {
	return !slices.ContainsFunc(all, func(p nounPhrase) bool { return p.head() < kind })
}
