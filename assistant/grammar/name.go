package grammar

import (
	"slices"
	"strings"

	sounds "earshot/speech/words"
)

// misheardNumbers are what a recogniser writes for a number at the end of a name.
var misheardNumbers = map[string]string{"to": "2", "too": "2", "for": "4", "won": "1"}

// Names returns the positions of the things that the order's NAME fits. Each thing has its proper name first, and then
// others. A proper name beats those, and the same spelling beats the same sound.
func (o Order) Names(things [][]string) (fitting []int) {
	said := nameKey(o.name)
	same := func(name string) bool { return SameName(strings.Join(said, " "), name) }
	alike := func(name string) bool { return soundsLikeName(said, nameKey(tokenize(name))) }
	for _, fits := range []func([]string) bool{
		func(names []string) bool { return same(names[0]) },
		func(names []string) bool { return slices.ContainsFunc(names, same) },
		func(names []string) bool { return alike(names[0]) },
		func(names []string) bool { return slices.ContainsFunc(names, alike) },
	} {
		for i, names := range things {
			if len(said) > 0 && fits(names) {
				fitting = append(fitting, i)
			}
		}
		if fitting != nil {
			break
		}
	}
	return fitting
}

// SameName reports whether two names are said alike, as "api-server" and "the API server" are.
func SameName(a, b string) bool {
	return strings.Join(nameKey(tokenize(a)), "") == strings.Join(nameKey(tokenize(b)), "")
}

// soundsLikeName never takes one number for another, or for none.
func soundsLikeName(said, name []string) bool {
	numbers := func(key []string) []string {
		return slices.DeleteFunc(slices.Clone(key), func(word string) bool { return !isNumber(word) })
	}
	return slices.Equal(numbers(said), numbers(name)) && sounds.SoundsLike(strings.Join(said, " "), strings.Join(name, " "))
}

// nameKey is the words that tell a name from another.
func nameKey(tokens []token) (key []string) {
	tokens = withDigits(tokens)
	for i := 0; i < len(tokens); i++ {
		word, r := tokens[i].text, tokens[i].initial()
		switch frame := words().nameFrame.length(tokens[i:]); {
		case frame > 0:
			i += frame - 1
		case i > 0 && i == len(tokens)-1 && misheardNumbers[word] != "":
			key = append(key, misheardNumbers[word])
		case inWord(r) || syllabic(r):
			key = append(key, word)
		}
	}
	return key
}
