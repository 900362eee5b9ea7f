package grammar

import "strings"

// phrases is a trie of token sequences, each with a non-zero value.
type phrases[V comparable] struct {
	next  map[string]*phrases[V]
	value V
}

// longestPhrase bounds the search for a phrase that ends at a given token.
const longestPhrase = 6

func (p *phrases[V]) add(phrase string, value V) { p.addTokens(tokenize(phrase), value) }

func (p *phrases[V]) addTokens(tokens []token, value V) {
	for _, t := range tokens {
		if p.next == nil {
			p.next = map[string]*phrases[V]{}
		}
		if p.next[t.text] == nil {
			p.next[t.text] = &phrases[V]{}
		}
		p = p.next[t.text]
	}
	p.value = value
}

func (p *phrases[V]) addList(list string, value V) {
	for _, entry := range entries(list) {
		for _, phrase := range expand(entry) {
			p.add(phrase, value)
		}
	}
}

func (p *phrases[V]) addLists(lists map[V]string) {
	for value, list := range lists {
		p.addList(list, value)
	}
}

// match returns the longest phrase that starts the tokens, and its length. A phrase spans no mark but the one given.
func (p *phrases[V]) match(tokens []token, spans mark) (value V, n int) {
	var zero V
	for i, t := range tokens {
		p = p.next[t.text]
		if p == nil {
			break
		}
		if p.value != zero {
			value, n = p.value, i+1
		}
		if t.then != noMark && t.then != spans {
			break
		}
	}
	return value, n
}

// length returns the length of the longest phrase that starts the tokens.
func (p *phrases[V]) length(tokens []token) int {
	_, n := p.match(tokens, noMark)
	return n
}

func (p *phrases[V]) starts(tokens []token) bool { return p.length(tokens) > 0 }

func (p *phrases[V]) is(tokens []token) bool {
	return len(tokens) > 0 && p.length(tokens) == len(tokens)
}

// last returns the value and length of the longest phrase that ends the tokens.
func (p *phrases[V]) last(tokens []token) (value V, n int) {
	n = p.ending(tokens)
	value, _ = p.match(tokens[len(tokens)-n:], noMark)
	return value, n
}

// ending returns the length of the longest phrase that ends the tokens.
func (p *phrases[V]) ending(tokens []token) int {
	n := min(len(tokens), longestPhrase)
	for n > 0 && !p.is(tokens[len(tokens)-n:]) {
		n--
	}
	return n
}

func (p *phrases[V]) occursIn(tokens []token) bool {
	for i := range tokens {
		if p.starts(tokens[i:]) {
			return true
		}
	}
	return false
}

func entries(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\n' })
}

func expand(entry string) []string {
	head, rest, found := strings.Cut(entry, "(")
	if !found {
		return []string{entry}
	}
	choices, tail, _ := strings.Cut(rest, ")")
	var all []string
	for choice := range strings.SplitSeq(choices, "|") {
		all = append(all, expand(head+choice+tail)...)
	}
	return all
}
