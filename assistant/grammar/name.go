package grammar

import (
	"slices"
	"strings"
	"unicode/utf8"

	sounds "earshot/speech/words"
)

// misheardNumbers are what a recogniser writes for a number at the end of a name.
var misheardNumbers = map[string]string{"to": "2", "too": "2", "for": "4", "won": "1"}

// Known is what one thing can be called.
type Known struct {
	// Names are its own, and Aliases may be shared with other things.
	Names, Aliases []string
	// Topics, such as a folder, are as usual in a task. They count only beside the word "session", as does part of a name.
	Topics []string
}

// Fits returns the positions of the things that the order's NAME fits.
// A name beats an alias, the same spelling beats the same sound, and the whole beats a part.
func (o Order) Fits(things []Known) (fitting []int) {
	said := nameKey(o.name)
	if len(said) == 0 {
		return nil
	}
	marked := words().nameMark.occursIn(o.name)
	same := func(name []string) bool { return strings.Join(said, "") == strings.Join(name, "") }
	alike := func(name []string) bool {
		// "The cloud" is no mishearing of "Claude".
		return soundsLikeName(said, name) && (marked || o.name[0].text != "the" && misheardAs(name, said))
	}
	part := func(name []string) bool {
		return marked && !slices.ContainsFunc(said, isNumber) && strings.Contains(padded(name), padded(said))
	}
	for _, fits := range []func([]string) bool{same, alike, part} {
		for _, namesOf := range []func(Known) []string{
			func(k Known) []string { return k.Names },
			func(k Known) []string {
				if marked {
					return slices.Concat(k.Aliases, k.Topics)
				}
				return k.Aliases
			},
		} {
			for i, thing := range things {
				if slices.ContainsFunc(namesOf(thing), func(name string) bool { return fits(nameKey(tokenize(name))) }) {
					fitting = append(fitting, i)
				}
			}
			if fitting != nil {
				return fitting
			}
		}
	}
	return nil
}

// Spells reports whether the order's NAME is a word, however the recogniser has split it.
func (o Order) Spells(word string) bool {
	var said strings.Builder
	for _, t := range o.name {
		said.WriteString(t.text)
	}
	return said.String() == word
}

// NameKey is the same for names that are said alike, as "api-server" and "the API server" are.
// It is empty for one that cannot be asked for.
func NameKey(name string) string { return strings.Join(nameKey(tokenize(name)), "") }

func padded(key []string) string { return " " + strings.Join(key, " ") + " " }

// openingSounds gives one letter for all that a recogniser may write for a word's first sound.
var openingSounds = strings.NewReplacer("c", "k", "q", "k", "g", "j", "z", "s", "e", "a", "i", "a", "o", "a", "u", "a")

// misheardAs is stricter than sounding alike, so that "Redux" and "code" are not taken for "Codex".
func misheardAs(name, said []string) bool {
	whole, heard := strings.Join(name, ""), strings.Join(said, "")
	switch {
	case whole == "" || strings.HasPrefix(whole, heard) && whole != heard+"e": // a last "e" is silent
		return false
	case whole[0] < utf8.RuneSelf && openingSounds.Replace(whole[:1]) != openingSounds.Replace(heard[:1]):
		return false
	}
	return len(name) != len(said) || slices.EqualFunc(name, said, func(a, b string) bool { return a == b || sounds.SoundsLike(a, b) })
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
