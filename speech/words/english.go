package words

import (
	_ "embed"
	"strings"
	"sync"
)

// A class is a set of the roles that an English word can play.
type class uint32

const (
	common class = 1 << iota // any word in the list
	determiner
	preposition
	conjunction
	auxiliary
	pronoun
	asking
	beforeVerb // a verb may follow it
	restriction
	naming   // a verb whose object is usually a name
	thinking // a verb that a clause follows
	kind     // what a name can be the name of
	action   // a noun too, but in a name nearly always a verb
	verb
	noun
	uncountable // a noun that needs no article
	adjective
	adverb
	verbForm // ends in -s, -ed or -ing
	plural

	grammatical = determiner | preposition | conjunction | auxiliary | pronoun | asking
)

// Each paragraph of englishList begins with the classes of its words.
//
//go:embed english.txt
var englishList string

var english = sync.OnceValue(func() map[string]class {
	named := map[string]class{
		"determiner": determiner, "preposition": preposition, "conjunction": conjunction, "auxiliary": auxiliary,
		"pronoun": pronoun, "asking": asking, "beforeVerb": beforeVerb, "restriction": restriction, "naming": naming,
		"thinking": thinking, "kind": kind, "verb": verb, "noun": noun, "uncountable": uncountable, "adjective": adjective,
		"adverb": adverb, "verbForm": verbForm, "action": action, "plural": plural,
	}
	all := map[string]class{}
	for paragraph := range strings.SplitSeq(englishList, "[") {
		heading, list, _ := strings.Cut(paragraph, "]")
		classes := common
		for name := range strings.FieldsSeq(heading) {
			classes |= named[name]
		}
		for word := range strings.FieldsSeq(list) {
			all[word] |= classes
		}
	}
	return all
})

func isEnglish(word string) bool { return classOf(word)&common != 0 }

// classOf looks up a lower-case word, or the word that it is made from.
func classOf(word string) class {
	if c, ok := english()[word]; ok {
		return c
	}
	if strings.HasSuffix(word, "n't") {
		return common | auxiliary | beforeVerb | restriction
	}
	if owner, ending, found := strings.Cut(word, "'"); found {
		if ending == "s" && english()[owner]&grammatical == 0 {
			return classOf(owner)&common | determiner
		}
		return common | pronoun | beforeVerb
	}
	for _, ending := range [...]string{"s", "es", "ed", "ing", "er", "ers", "or", "ors", "est", "ly", "able", "ment", "ion", "ions", "ness"} {
		stem, found := strings.CutSuffix(word, ending)
		if !found || len(stem) < 2 {
			continue
		}
		if c := stemClass(stem, ending); c != 0 {
			return derived(c, ending)
		}
	}
	return 0
}

// stemClass undoes what an ending does to spelling: saving, stopped, copies.
func stemClass(stem, ending string) class {
	c, last := english()[stem], len(stem)-1
	switch {
	case ending == "s":
	case stem[last] == 'i':
		c |= english()[stem[:last]+"y"]
	case stem[last] == stem[last-1]:
		c |= english()[stem[:last]] | english()[stem+"e"]
	default:
		c |= english()[stem+"e"]
	}
	if c&(verb|noun|adjective|uncountable) == 0 {
		return 0
	}
	return c
}

func derived(stem class, ending string) class {
	c := common
	switch ending {
	case "s", "es":
		c |= plural | stem&(noun|naming|thinking)
		if stem&verb != 0 {
			c |= verbForm
		}
	case "ed", "ing":
		c |= verbForm | stem&(naming|thinking)
	case "ers", "ors", "ions":
		c |= noun | plural
	case "ly":
		c |= adverb | beforeVerb
	case "est", "able":
		c |= adjective
	case "er":
		c |= noun | stem&adjective
	default:
		c |= noun
	}
	return c
}
