package grammar

import "slices"

// A nounPhrase is the words between two links of a clause. It has none if it is a pronoun.
type nounPhrase struct {
	words     []token
	link      link // the article or pronoun that it opens with, or the postposition after it
	relative  bool // it follows "that" or "which", so it starts with a verb
	recipient bool // it follows "for" with no article
	indirect  bool // it follows a preposition
}

// nounPhrases splits a clause, or what follows its verb, at each article, pronoun and preposition.
func nounPhrases(tokens []token) (all []nounPhrase) {
	w := &words().task
	var next nounPhrase // what is known of the phrase to come
	open := false
	for i := 0; i < len(tokens); {
		kind, n := w.links.match(tokens[i:], noMark)
		if m := w.nouns.length(tokens[i:]); m > n || n == 0 || tokens[i].quoted {
			kind, n = plainWord, max(m, 1)
		}
		if kind == pointer && open && len(all[len(all)-1].words) > 0 && tokens[i].text == "that" {
			kind = relative // "the bug that ..."
		}
		switch kind {
		case preposition, coverb, relative, benefit:
			next, open = nounPhrase{indirect: true, relative: kind == relative, recipient: kind == benefit}, false
		case postposition:
			if open {
				all[len(all)-1].link, all[len(all)-1].indirect, open = postposition, true, false
			}
		case article, pointer, pronoun, fronting:
			if !open || len(all[len(all)-1].words) > 0 || kind == article && all[len(all)-1].link == pronoun {
				all = append(all, nounPhrase{link: kind, indirect: next.indirect})
			}
			next, open = nounPhrase{}, true
		default:
			if !open {
				all = append(all, next)
			}
			last := &all[len(all)-1]
			last.words = tokens[i-len(last.words) : i+n]
			next, open = nounPhrase{}, true
		}
		i += n
	}
	for i := range all {
		if all[i].indirect { // "how the cache works"
			all[i].words = all[i].words[:subjectLength(all[i].words)]
		}
		all[i].words = withoutModifiers(all[i].words)
	}
	if len(all) > 1 && all[0].link == postposition {
		all[0], all[1] = all[1], all[0]
	}
	return all
}

// subjectLength counts the tokens before the first predicate.
func subjectLength(tokens []token) (n int) {
	for n < len(tokens) && !words().task.predicates.starts(tokens[n:]) {
		n++
	}
	return n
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
		return artefact
	}
	kind, _ := words().task.nouns.last(p.words)
	return max(kind, unknown)
}

// isName reports whether the phrase is "it", or a word without an article such as "Postgres" or "id12".
func (p nounPhrase) isName() bool {
	return len(p.words) == 0 || p.link == 0 && len(p.words) == 1 && !p.words[0].quoted && inWord([]rune(p.words[0].text)[0])
}

func (p nounPhrase) mentionsCode() bool {
	for i := range p.words {
		if kind, _ := words().task.nouns.match(p.words[i:], noMark); kind == code {
			return true
		}
	}
	return false
}

func allKnown(all []nounPhrase) bool {
	return !slices.ContainsFunc(all, func(p nounPhrase) bool { return p.head() < detail })
}
