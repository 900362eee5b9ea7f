package grammar

import (
	"slices"
	"strings"
)

// gistLists map a meaning to the phrases that have it, so that a paraphrase has the same gist.
type gistLists map[string]string

// The meanings that are more than a synonym. Each is spelt so that no token can be mistaken for it.
const (
	noMeaning = "<none>"
	negation  = "<not>"
	exclusive = "<only>"
	condition = "<if>"
	// doubleNegation is a clause with two: "don't keep" must not pass for "keep".
	doubleNegation = "<not not>"
)

// Covers reports whether a voice model's edit of the draft from before to after has drafted the words said.
// Each clause needs three quarters of its new content words there, and all of its numbers and restrictions.
func Covers(before, after, said string) bool {
	old, edited := indexDraft(before), indexDraft(after)
	for _, clause := range gistOf(said) {
		if !edited.repeats(clause) && !edited.gained(clause, old) {
			return false
		}
	}
	return true
}

// Restricts reports whether words hold a negation or a limit, which no rewording may leave out.
func Restricts(said string) bool {
	return slices.ContainsFunc(gistOf(said), func(g gist) bool {
		return len(g.content) > 0 && slices.ContainsFunc(g.restrictions, func(r string) bool { return r != condition })
	})
}

// A gist is what one clause says.
type gist struct {
	content      []string
	negatedFrom  int // where in content a negation begins, if restrictions has one
	restrictions []string
	endsSentence bool
}

func gistOf(text string) (all []gist) {
	for _, clause := range clausesOf(withDigits(tokenize(text))) {
		g := gist{endsSentence: clause[len(clause)-1].then.endsSentence()}
		if shape := spell(clause); !isRemark(shape) && !isEmpty(shape) {
			g.read(clause)
		}
		all = append(all, g)
	}
	return all
}

func (g *gist) read(clause []token) {
	for i := 0; i < len(clause); {
		meaning, n := words().gist.match(clause[i:], noMark)
		if r, m := words().roles.match(clause[i:], noMark); m > n && (r == hesitation || r == polite || r == request) {
			meaning, n = noMeaning, m
		}
		switch at := slices.Index(g.restrictions, meaning); {
		case n == 0:
			g.content = append(g.content, stem(clause[i].text))
		case meaning == noMeaning:
		case meaning != negation && meaning != exclusive && meaning != condition:
			g.content = append(g.content, meaning)
		case at >= 0 && meaning == negation:
			g.restrictions[at] = doubleNegation
		case at < 0 && (meaning != negation || !slices.Contains(g.restrictions, doubleNegation)):
			g.restrictions = append(g.restrictions, meaning)
			if meaning == negation {
				g.negatedFrom = len(g.content)
			}
		}
		i += max(n, 1)
	}
}

// minRoot is the fewest letters that an English ending leaves.
const minRoot = 3

// stem drops English endings, so that "parses", "parsed" and "parsing" are the same word.
func stem(word string) string {
	if isNumber(word) {
		return word
	}
	for _, ending := range []string{"s", "ing", "ed", "e", "y", "i"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= minRoot {
			word = root
		}
	}
	if n := len(word); n > minRoot && word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z' {
		return word[:n-1]
	}
	return word
}

// A draftIndex holds the content words of a draft.
type draftIndex struct {
	count      map[string]int     // of each word and restriction
	affirmed   map[string]bool    // words that are said somewhere without a negation before them in their clause
	pairs      map[[2]string]bool // a word and the next in its clause
	restricted map[[2]string]bool // a restriction and a word that it governs: one in its clause or later in its sentence
}

func indexDraft(text string) draftIndex {
	d := draftIndex{map[string]int{}, map[string]bool{}, map[[2]string]bool{}, map[[2]string]bool{}}
	inForce := map[string]bool{}
	for _, clause := range gistOf(text) {
		for _, r := range clause.restrictions {
			d.count[r]++
			inForce[r] = true
		}
		for i, word := range clause.content {
			d.count[word]++
			if i < clause.negatedFrom || !slices.Contains(clause.restrictions, negation) {
				d.affirmed[word] = true
			}
			if i > 0 {
				d.pairs[[2]string{clause.content[i-1], word}] = true
			}
			for r := range inForce {
				d.restricted[[2]string{r, word}] = true
			}
		}
		if clause.endsSentence {
			clear(inForce)
		}
	}
	return d
}

// repeats reports whether the draft has all of a clause, in its order and under its restrictions.
func (d draftIndex) repeats(clause gist) bool {
	for i, word := range clause.content {
		if !d.has(word, clause.restrictions) || i > 0 && !d.pairs[[2]string{clause.content[i-1], word}] {
			return false
		}
	}
	return len(clause.content) > 0 || len(clause.restrictions) == 0
}

// gained reports whether the draft has what a clause adds to an older one.
func (d draftIndex) gained(clause gist, old draftIndex) bool {
	if slices.ContainsFunc(clause.restrictions, func(r string) bool { return d.count[r] <= old.count[r] }) {
		return false
	}
	fresh, found := 0, 0
	for _, word := range clause.content {
		if old.has(word, clause.restrictions) {
			continue
		}
		fresh++
		if d.has(word, clause.restrictions) {
			found++
		} else if isNumber(word) {
			return false
		}
	}
	if fresh == 0 {
		return len(clause.content) == 0 || !slices.ContainsFunc(clause.content, func(word string) bool { return d.count[word] <= old.count[word] })
	}
	return 4*found >= 3*fresh
}

func (d draftIndex) has(word string, restrictions []string) bool {
	if len(restrictions) == 0 {
		return d.affirmed[word]
	}
	return !slices.ContainsFunc(restrictions, func(r string) bool { return !d.restricted[[2]string{r, word}] })
}
