package tidy

import (
	"slices"
	"strings"
	"unicode"
)

// A word is what stands between spaces. A path or a name stays one word, so no rule looks inside it.
type word struct {
	space string // before it
	text  string
	marks string // the punctuation after it
}

func (w word) lower() string { return strings.ReplaceAll(strings.ToLower(w.text), "’", "'") }

// in reports whether the word is in a list that has a space on each side of every entry.
func (w word) in(list string) bool { return w.text != "" && strings.Contains(list, " "+w.lower()+" ") }

func (w word) endsSentence() bool {
	return strings.ContainsAny(w.marks, ".?!") && !strings.Contains(w.marks, "...")
}

func (w word) restricts() bool {
	for part := range strings.FieldsFuncSeq(w.lower(), func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' }) {
		if strings.HasSuffix(part, "n't") || (word{text: part}).in(restrictions) {
			return true
		}
	}
	return false
}

const (
	restrictions = " no not never none nothing nobody nowhere neither nor cannot dont cant wont without except unless only just" +
		" but until avoid skip instead most least non "
	determiners  = " the a an this that these those my our your its their each every "
	prepositions = " in on at to of for from with into onto by about under over before after inside between "
	conjunctions = " and or but so then because if when while "
)

type text struct {
	words []word
	tail  string
}

func split(s string) (t text) {
	for {
		rest := strings.TrimLeftFunc(s, unicode.IsSpace)
		if rest == "" {
			t.tail = s
			return t
		}
		end := strings.IndexFunc(rest, unicode.IsSpace)
		if end < 0 {
			end = len(rest)
		}
		bare := strings.TrimRight(rest[:end], ".,;:?!…—–-")
		t.words = append(t.words, word{s[:len(s)-len(rest)], bare, rest[len(bare):end]})
		s = rest[end:]
	}
}

func (t *text) String() string {
	var b strings.Builder
	for _, w := range t.words {
		b.WriteString(w.space + w.text + w.marks)
	}
	return b.String() + t.tail
}

// at returns an empty word beyond either end.
func (t *text) at(i int) word {
	if i < 0 || i >= len(t.words) {
		return word{}
	}
	return t.words[i]
}

func (t *text) startsClause(i int) bool {
	return i == 0 || i >= len(t.words) || t.words[i-1].marks != "" || strings.Contains(t.words[i].space, "\n")
}

// clauseEnd returns the index after the last word of the clause that holds word i.
func (t *text) clauseEnd(i int) int {
	for !t.startsClause(i + 1) {
		i++
	}
	return i + 1
}

// drop removes words[from:to]. The next word takes their place, and their capital if they began a sentence.
func (t *text) drop(from, to int) {
	if to < len(t.words) {
		next := &t.words[to]
		if !strings.Contains(next.space, "\n") {
			next.space = t.words[from].space
		}
		opens := from == 0 || t.words[from-1].endsSentence()
		switch {
		case opens && isCapitalised(t.words[from].text) && isLowerCase(next.text):
			next.text = strings.ToUpper(next.text[:1]) + next.text[1:]
		case !opens && t.words[to-1].endsSentence() && next.in(commonWords):
			next.text = lowerFirst(next.text)
		}
	}
	t.words = slices.Delete(t.words, from, to)
}

func isCapitalised(s string) bool { return s != "" && 'A' <= s[0] && s[0] <= 'Z' }

func isLowerCase(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return (r < 'a' || r > 'z') && r != '\'' })
}

// lowerFirst leaves "I" and words such as "IT" as they are.
func lowerFirst(s string) string {
	if s == "A" || isCapitalised(s) && isLowerCase(s[1:]) && !strings.HasPrefix(s, "I'") {
		return strings.ToLower(s)
	}
	return s
}

// commonWords are never names, so they can lose a capital.
const commonWords = determiners + prepositions + conjunctions +
	" it we you they them is are was be can should which where what how all some any one two three four five not without instead" +
	" add change check create delete fix keep look make move open put remove rename run see set show try update use write "

// isEnglish guards the other languages: "um" is a word in German and Portuguese.
func (t *text) isEnglish() bool {
	const (
		english = " the and it this that these please of with you we should can what why how i'm it's don't let's uh uhm umm erm" +
			" wait mean sorry add change check create delete fix make move open remove rename run set show try update use write" +
			" ten eleven twelve fifteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand point line "
		foreign = " der die das den dem und ist ich nicht ein eine bitte mit zu es uhr o os com para que de da em uma por não é" +
			" el la los las y le les et est une il di che het een niet och att ikke jest nie się je "
	)
	balance := 0
	for _, w := range t.words {
		switch {
		case w.in(english):
			balance++
		case w.in(foreign), strings.ContainsFunc(w.text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }):
			balance--
		case w.lower() == "um" && w.marks != "":
			balance++
		}
	}
	return balance > 0
}
