package grammar

import (
	"slices"
	"strconv"
	"strings"
)

// A cue is the part that a phrase can play in an answer.
type cue int

const (
	padding cue = iota + 1
	counter     // makes the number after it a position
	lastOption
	allOptions
	bothOptions
	without // rules out the options beside it
	hedge   // casts doubt on a choice, and adds nothing to it
	suffix  // closes a label in brackets, and need not be said
)

// An answer is what a turn says about the options.
type answer struct {
	mentions []mention
	stray    []token // words that are neither options nor fillers
	extra    bool    // some of them are more than hedges
	negated  bool
	unsure   bool
}

// listenInAnyLanguage takes the phrasebook that leaves the fewest words unexplained, and never one that misses a negation.
func listenInAnyLanguage(tokens []token, offered []option) *answer {
	best := listen(tokens, offered, noBook)
	if len(best.stray) == 0 {
		return best
	}
	for _, l := range phrasebooksFor(tokens) {
		if !l.book().speaks(tokens) {
			continue
		}
		a := listen(tokens, offered, l.book())
		if a.negated && !best.negated || a.negated == best.negated && len(a.stray) < len(best.stray) {
			best = a
		}
	}
	return best
}

func listen(tokens []token, offered []option, b *book) *answer {
	a := &answer{}
	clauseStart, ruledOut, afterMention := 0, false, false
	bareNumbers, padded := 0, false
	for i := 0; i < len(tokens) && countWords(a.stray) <= maxStrayWords; {
		rest := tokens[i:]
		m, n, doubt := mentionAt(rest, offered, b)
		c, cueLen := b.cue(rest)
		r, roleLen := b.role(rest)
		if rest[0].text == "no" && afterMention && tokens[i-1].then == noMark && (len(rest) == 1 || rest[0].then != noMark) {
			c, cueLen = without, 1 // Spanish, though no other word shows it: "SQLite no"
		}
		switch {
		case afterMention && n <= 1 && rest[0].word == "one" && tokens[i-1].then == noMark:
			m, n = nil, 1 // "the blue one"
		case m != nil && n >= max(cueLen, roleLen):
			a.unsure = a.unsure || doubt
			if !ruledOut {
				a.mentions = append(a.mentions, m)
				if n == 1 && isNumber(rest[0].text) && !doubt {
					bareNumbers++
				}
			}
		case c == hedge && cueLen >= roleLen:
			m, n = nil, cueLen
			a.stray = append(a.stray, rest[:n]...)
		case cueLen > 0 && cueLen >= roleLen:
			m, n = nil, cueLen
			padded = padded || len(a.mentions) == 0 || i+n == len(tokens)
			if c == without {
				a.negated, a.unsure, ruledOut = true, true, true
				if i+n == len(tokens) || rest[n-1].then != noMark || b != noBook { // "蓝色不要", "Blau nicht nehmen"
					a.mentions = a.mentions[:clauseStart]
				}
			}
		case roleLen > 0 && (isFiller(r) || r == particle):
			m, n = nil, roleLen
		default:
			m, n = nil, max(roleLen, 1)
			a.stray = append(a.stray, rest[:n]...)
			next, _ := b.cue(rest[n:])
			hedges := r == asking || r == no || r == wait || r == sequel && next == without // "lint but not docs"
			a.extra = a.extra || !hedges
		}
		i, afterMention = i+n, m != nil
		then := tokens[i-1].then
		if then != noMark {
			clauseStart, ruledOut = len(a.mentions), false
		}
		a.unsure = a.unsure || then == question || then == trail && i == len(tokens)
	}
	// A number among other words is more often an amount than a position: "add two tests", "pick one".
	if len(a.stray) > 0 && bareNumbers == len(a.mentions) {
		a.mentions = nil
	}
	a.unsure = a.unsure || padded && bareNumbers > 0
	return a
}

// mentionAt reads the label or position that starts the tokens.
func mentionAt(tokens []token, offered []option, b *book) (m mention, n int, doubt bool) {
	var named []option
	for _, o := range offered {
		switch length := spelt(tokens, o.key); {
		case length > n:
			named, n = []option{o}, length
		case length == n && n > 0:
			named = append(named, o)
		}
	}
	position, length, doubt := positionAt(tokens, offered, b)
	if length > n {
		return position, length, doubt
	}
	if n == 0 {
		return nil, 0, false
	}
	// A label such as "Last" or "Option 2" is in doubt if, as a position, it would pick another.
	doubt = slices.ContainsFunc(named, func(o option) bool {
		count := 0
		for _, sibling := range offered {
			if sibling.part == o.part {
				count++
			}
		}
		return o.confusable || length == n && isOther(position(o.part, Part{Options: make([]string, count)}), o.index)
	})
	return naming(named...), n, doubt
}

func isOther(picked []int, index int) bool { return len(picked) == 1 && picked[0] != index }

func naming(named ...option) mention {
	return func(part int, _ Part) []int {
		if i := slices.IndexFunc(named, func(o option) bool { return o.part == part }); i >= 0 {
			return []int{named[i].index}
		}
		return nil
	}
}

func positionAt(tokens []token, offered []option, b *book) (m mention, n int, doubt bool) {
	if place, n := b.ordinal(tokens); n > 0 {
		return atPlace(place), n, false
	}
	c, n := b.cue(tokens)
	switch c {
	case lastOption:
		return func(part int, p Part) []int { return atPlace(len(p.Options))(part, p) }, n, false
	case allOptions, bothOptions:
		return func(_ int, p Part) (all []int) {
			if p.Multiple && (c == allOptions || len(p.Options) == 2) {
				for i := range p.Options {
					all = append(all, i)
				}
			}
			return all
		}, n, false
	case counter:
	default:
		n = 0
	}
	if n == len(tokens) || !isNumber(tokens[n].text) {
		return nil, 0, false
	}
	// Where labels have numbers in them, "two" is not a position, and "option two" may not be.
	numeric := slices.ContainsFunc(offered, func(o option) bool {
		return slices.ContainsFunc(o.tokens, func(t token) bool { return isNumber(t.text) })
	})
	place, err := strconv.Atoi(tokens[n].text)
	if err != nil || numeric && n == 0 {
		return nil, 0, false
	}
	return atPlace(place), n + 1, numeric
}

func atPlace(place int) mention {
	return func(_ int, p Part) []int {
		if place < 1 || place > len(p.Options) {
			return nil
		}
		return []int{place - 1}
	}
}

// minStem is the fewest bytes that can stand for a longer word, as "postgres" does for "PostgreSQL".
const minStem = 5

// guess takes the stray words for part of a label, if only one label has them.
func (a *answer) guess(offered []option) {
	key := keyOf(a.stray)
	a.guessOnly(offered, func(o option) bool {
		for i, t := range o.tokens {
			if startsWith(o.tokens[i:], key) || len(key) >= minStem && strings.HasPrefix(t.text, key) {
				return true
			}
		}
		return false
	})
}

// guessYesOrNo takes "yeah" for the label "Yes", or for "Yes, delete them".
func (a *answer) guessYesOrNo(said Kind, offered []option) {
	if said == Yes || said == No {
		a.guessOnly(offered, func(o option) bool { return o.answer == said })
	}
}

func (a *answer) guessOnly(offered []option, fits func(option) bool) {
	if i := slices.IndexFunc(offered, fits); i >= 0 && !slices.ContainsFunc(offered[i+1:], fits) {
		a.mentions, a.unsure, a.extra = []mention{naming(offered[i])}, true, false
	}
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789.") == "" }

// withDigits rewrites number words as digits, so that "four spaces" is "4 spaces".
func withDigits(tokens []token) []token {
	var out []token
	for i := 0; i < len(tokens); {
		t := tokens[i]
		value, n := words().numbers.match(tokens[i:], noMark)
		if n > 0 {
			t.word, t.text, t.end, t.then = t.text, strconv.Itoa(value-1), tokens[i+n-1].end, tokens[i+n-1].then
		}
		out, i = append(out, t), i+max(n, 1)
	}
	return out
}
