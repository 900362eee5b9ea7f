package correction

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"earshot/speech/words"
)

var numberWords = map[string]string{
	"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine",
	"13": "thirteen", "14": "fourteen", "15": "fifteen", "16": "sixteen", "17": "seventeen", "18": "eighteen", "19": "nineteen",
	"30": "thirty", "40": "forty", "50": "fifty", "60": "sixty", "70": "seventy", "80": "eighty", "90": "ninety",
}

// alternatives sound alike, but a programmer who changes one to the other most likely means the code.
var alternatives = [][2]string{
	{"http", "https"}, {"ws", "wss"}, {"int", "uint"}, {"react", "preact"}, {"get", "set"},
	{"npm", "pnpm"}, {"npm", "npx"}, {"yaml", "toml"}, {"my sql", "mssql"}, {"printf", "sprintf"}, {"printf", "fprintf"},
}

// prefixes make a word's opposite or counterpart: serialize and deserialize, increment and decrement.
var prefixes = []string{"", "a", "de", "dis", "en", "ex", "im", "in", "non", "re", "un"}

// lostNegations are told apart by one faint sound.
var lostNegations = [][2]string{{"can", "can't"}, {"now", "not"}, {"do", "don't"}, {"want", "won't"}, {"ever", "never"}}

var (
	digits   = pattern(`\d+`)
	negation = pattern(`\b(?:no|not|never|cannot|without|only|except)\b|n['’]t\b|[不别別没沒只]`)
)

func isPair(pairs [][2]string, a, b string) bool {
	return slices.Contains(pairs, [2]string{a, b}) || slices.Contains(pairs, [2]string{b, a})
}

// opposites reports whether two words are one stem with different prefixes.
func opposites(a, b string) bool {
	const shortestStem = 4
	for _, prefix := range prefixes {
		stem, hasPrefix := strings.CutPrefix(a, prefix)
		other, hasStem := strings.CutSuffix(b, stem)
		if hasPrefix && hasStem && len(stem) >= shortestStem && other != prefix && slices.Contains(prefixes, other) {
			return true
		}
	}
	return false
}

// inWords writes out the numbers that are easily misheard, or that a recogniser writes now one way and now the other.
func inWords(text string) string {
	return digits().ReplaceAllStringFunc(text, func(number string) string { return cmp.Or(numberWords[number], number) })
}

// mishearing reports whether the words in which two phrases differ could have been heard one for the other.
// The words that they share are no evidence: "version 2" is no mishearing of "version 3".
func mishearing(a, b string) bool {
	x, y := partsOf(a), partsOf(b)
	for len(x) > 1 && len(y) > 1 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 1 && len(y) > 1 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	a, b = inWords(strings.Join(x, " ")), inWords(strings.Join(y, " "))
	switch {
	case isPair(lostNegations, a, b):
		return true
	case isPair(alternatives, a, b), opposites(a, b):
		return false
	}
	return slices.Equal(digits().FindAllString(a, -1), digits().FindAllString(b, -1)) && words.SoundsLike(a, b)
}

// partsOf splits a phrase into its words and the parts of its names, in lower case. Each Chinese character is a word.
func partsOf(phrase string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range phrase {
		if unicode.IsLower(previous) && unicode.IsUpper(r) || isHan(previous) || isHan(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !alphanumeric(r) && r != '\'' })
}
