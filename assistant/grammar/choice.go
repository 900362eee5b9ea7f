package grammar

import (
	"slices"
	"strings"
)

// maxStrayWords is how many other words a turn may have and still be a guess at an answer rather than dictation.
const maxStrayWords = 4

// Choice matches a turn to the options of a question.
func Choice(turn string, parts []Part) Pick {
	offered := optionsOf(parts)
	tokens := tokenize(turn)
	said := kindOf(spellInAnyLanguage(tokens))
	if o, ok := plainYesOrNo(tokens, said, offered); ok && len(parts) == 1 {
		return Pick{Labels: [][]string{{parts[0].Options[o.index]}}, Sure: true}
	}
	heard := listenInAnyLanguage(withDigits(tokens), offered)
	if countWords(heard.stray) > maxStrayWords {
		return Pick{Extra: true}
	}
	if len(heard.mentions) == 0 && !heard.negated {
		heard.guess(offered)
	}
	if len(heard.mentions) == 0 {
		heard.guessYesOrNo(said, offered)
	}
	picked, sure, unused := assign(heard.mentions, parts)
	pick := Pick{Extra: heard.extra || unused}
	if !slices.ContainsFunc(picked, func(options []int) bool { return len(options) > 0 }) {
		return pick
	}
	pick.Labels = make([][]string, len(parts))
	for i, options := range picked {
		slices.Sort(options)
		for _, o := range options {
			pick.Labels[i] = append(pick.Labels[i], parts[i].Options[o])
		}
		sure = sure && len(options) > 0
	}
	pick.Sure = sure && !heard.unsure && len(heard.stray) == 0
	return pick
}

// plainYesOrNo finds the option that a plain yes or no picks: the only one of its kind, and itself no more than a yes or no.
func plainYesOrNo(tokens []token, said Kind, offered []option) (option, bool) {
	fits := func(o option) bool { return o.answer == said }
	i := slices.IndexFunc(offered, fits)
	if said != Yes && said != No || i < 0 || slices.ContainsFunc(offered[i+1:], fits) {
		return option{}, false
	}
	plain := &words().plainAnswers
	return offered[i], plain.occursIn(tokens) && plain.occursIn(offered[i].tokens) && kindOf(spellInAnyLanguage(offered[i].tokens)) == said
}

// A mention gives the options that some words of the turn would pick in a part, if any.
type mention func(part int, p Part) []int

// assign gives each mention to the first unanswered part that it fits, or else to the last part that it fits.
// unused reports a mention that fits none, as the number in "blue, 30" does.
func assign(mentions []mention, parts []Part) (picked [][]int, sure, unused bool) {
	picked, sure = make([][]int, len(parts)), true
	inOrder, needsOrder, previous := true, false, 0
	for _, m := range mentions {
		var fits []int
		for i, p := range parts {
			if len(m(i, p)) > 0 {
				fits = append(fits, i)
			}
		}
		if len(fits) == 0 {
			sure, unused = false, true
			continue
		}
		part := fits[len(fits)-1]
		if i := slices.IndexFunc(fits, func(i int) bool { return len(picked[i]) == 0 }); i >= 0 {
			part = fits[i]
		}
		if len(fits) > 1 {
			needsOrder = true
			sure = sure && !slices.ContainsFunc(fits, func(i int) bool { return parts[i].Multiple })
		}
		inOrder, previous = inOrder && part >= previous, part
		for _, option := range m(part, parts[part]) {
			switch {
			case slices.Contains(picked[part], option):
			case parts[part].Multiple || len(picked[part]) == 0:
				picked[part] = append(picked[part], option)
			default: // people correct themselves, so the later one is the better guess
				picked[part], sure = []int{option}, false
			}
		}
	}
	return picked, sure && (inOrder || !needsOrder), unused
}

// An option is a label as it would be spoken.
type option struct {
	part, index int
	tokens      []token
	key         string
	confusable  bool // its words could mean something else, so they are never sure
	answer      Kind // Yes or No if the label opens with that
}

func optionsOf(parts []Part) []option {
	var all []option
	for i, p := range parts {
		first := len(all)
		for j, label := range p.Options {
			tokens := withDigits(withoutSuffix(tokenize(label)))
			o := option{part: i, index: j, tokens: tokens, key: keyOf(tokens)}
			pause := slices.IndexFunc(tokens, func(t token) bool { return t.then == comma })
			more, head := pause >= 0, tokens
			if more {
				head = tokens[:pause+1]
			}
			opening := strings.TrimSuffix(spellInAnyLanguage(head), string(comma))
			if !has(opening, launch) { // "Go" is a name here
				o.answer = kindOf(opening)
			}
			o.confusable = (o.answer == Yes || o.answer == No) && !more || len(tokens) == 1 && isNumber(o.key)
			all = append(all, o)
		}
		markOverlapping(all[first:])
	}
	return all
}

// markOverlapping makes two options confusable if one's label begins with the whole of the other's.
func markOverlapping(options []option) {
	byKey := map[string]int{}
	for i, o := range options {
		byKey[o.key] = i
	}
	for i, o := range options {
		end := 0
		for _, t := range o.tokens {
			end += strings.Index(o.key[end:], t.text) + len(t.text)
			if other, found := byKey[o.key[:end]]; found && other != i {
				options[i].confusable, options[other].confusable = true, true
			}
		}
	}
}

// withoutSuffix drops a closing "(Recommended)".
func withoutSuffix(label []token) []token {
	for i := 1; i < len(label); i++ {
		if c, n := words().cues.match(label[i:], noMark); c == suffix && i+n == len(label) && label[i].quoted {
			return label[:i]
		}
	}
	return label
}

// keyOf spells tokens without their spacing, which recognisers cannot know: "Type Script", "node js".
func keyOf(tokens []token) string {
	var key strings.Builder
	for i, t := range tokens {
		if i > 0 && isNumber(t.text) && isNumber(tokens[i-1].text) {
			key.WriteByte(' ')
		}
		key.WriteString(t.text)
	}
	return key.String()
}

// spelt returns how many tokens it takes to spell key, or 0 if they start otherwise.
func spelt(tokens []token, key string) int {
	for i, t := range tokens {
		var ok bool
		if i > 0 && isNumber(t.text) && isNumber(tokens[i-1].text) {
			key, ok = strings.CutPrefix(key, " ")
			if !ok {
				return 0
			}
		}
		key, ok = strings.CutPrefix(key, t.text)
		if !ok {
			return 0
		}
		if key == "" {
			return i + 1
		}
	}
	return 0
}

func startsWith(tokens []token, key string) bool { return spelt(tokens, key) > 0 }
