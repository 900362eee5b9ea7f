package grammar

import (
	"strings"
	"sync"
)

// A role is the part that a phrase can play in a command. The values are spelt out in the grammar's patterns.
type role byte

const (
	other role = 'x' // not ours: dictation

	send     role = 'S'
	bareSend role = 'B' // also an everyday noun or verb, so it needs punctuation before it
	commit   role = 'C' // "submit", but also "git commit"
	misheard role = 'M' // never more than a near miss

	hesitation role = 'h'
	okay       role = 'o' // a yes that may be only a filler
	yes        role = 'y'
	filler     role = 'f' // before a command
	request    role = 'g' // politeness before a command
	polite     role = 'p' // before or after
	now        role = 'e' // the same, but it turns an okay into the start of something
	particle   role = 't' // after a command
	deferral   role = 'l' // after a command, puts it off
	sequel     role = 'j' // makes a command the next step of a task
	asking     role = 'q' // makes a command a question, or otherwise casts doubt on it

	no      role = 'n'
	negator role = 'd'
	noOrNot role = 'N' // a no when alone, a negator right before a command
	hold    role = 'w'
	undo    role = 'u'
	wipe    role = 'c'
	goodbye role = 'z'
)

// A language is a set of word lists. Phrases are separated by commas or line breaks, and "send (it|that|)" stands for
// "send it", "send that" and "send".
type language struct {
	roles map[role]string

	// These describe the dictation before a command.
	unfinished  string // a clause that ends so runs on into the command
	complete    string // words that only look unfinished or conditional
	lone        string // as does a clause that is only this
	conditions  string // a clause that starts so needs a main clause
	conjunction string // starts a clause without a comma; after one, continues the clause before
	mainClause  string // after a comma, completes a condition
	asides      string // say nothing of where a clause ends
	standing    string // make a refusal a rule for the agent
	git         string // makes any commit word after it an instruction
	handOver    string // the forms of a commit word that are otherwise a send

	// These are for answers to a question.
	numbers   string // from zero upwards
	ordinals  string // from first upwards
	answering map[cue]string
}

// A phrases is a trie of token sequences, each with a non-zero value.
type phrases[V comparable] struct {
	next  map[string]*phrases[V]
	value V
}

// longestPhrase bounds the search for a phrase that ends at a given token.
const longestPhrase = 6

func (p *phrases[V]) add(phrase string, value V) {
	for _, t := range tokenize(phrase) {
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

// match returns the longest phrase that starts the tokens, and its length. A phrase spans no mark but the one given.
func (p *phrases[V]) match(tokens []token, spans mark) (value V, n int) {
	var zero V
	for i, t := range tokens {
		if p = p.next[t.text]; p == nil {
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

func (p *phrases[V]) starts(tokens []token) bool {
	_, n := p.match(tokens, noMark)
	return n > 0
}

func (p *phrases[V]) is(tokens []token) bool {
	_, n := p.match(tokens, noMark)
	return n > 0 && n == len(tokens)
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

// A lexicon holds every language at once, because people mix them.
type lexicon struct {
	roles                                               phrases[role]
	unfinished, complete, lone, conditions, conjunction phrases[bool]
	mainClause, asides, standing, git, handOver         phrases[bool]
	numbers, ordinals                                   phrases[int] // numbers holds the value plus one
	cues                                                phrases[cue]
}

var words = sync.OnceValue(func() *lexicon {
	var w lexicon
	for _, l := range []language{english, chinese} {
		for r, list := range l.roles {
			w.roles.addList(list, r)
		}
		for c, list := range l.answering {
			w.cues.addList(list, c)
		}
		w.unfinished.addList(l.unfinished, true)
		w.unfinished.addList(l.roles[negator], true)
		w.complete.addList(l.complete, true)
		w.lone.addList(l.lone, true)
		w.conditions.addList(l.conditions, true)
		w.conjunction.addList(l.conjunction, true)
		w.mainClause.addList(l.mainClause, true)
		w.asides.addList(l.asides, true)
		w.standing.addList(l.standing, true)
		w.git.addList(l.git, true)
		w.handOver.addList(l.handOver, true)
		for i, entry := range entries(l.numbers) {
			w.numbers.addList(entry, i+1)
		}
		for i, entry := range entries(l.ordinals) {
			w.ordinals.addList(entry, i+1)
		}
	}
	return &w
})
