package words

import (
	"math"
	"strings"
	"sync"
)

const (
	// mostCompared bounds the words of a text that Likeness looks at, since a recogniser can repeat itself without end.
	mostCompared = 24
	// A sound that is nearer to silence than this, such as "yeah", is what a recogniser makes of any noise.
	slightestSound = 25
	noLimit        = math.MaxInt
)

// Likeness says how closely some run of words in heard sounds like phrase: 1 if one sounds the same, and 0 if none is
// nearer to it than silence is, or if the phrase is not Comparable.
func Likeness(phrase, heard string) float64 {
	if !Comparable(phrase) {
		return 0
	}
	wanted, words := soundOf(romanWords(phrase)), romanWords(heard)
	whole := distance(wanted, "", noLimit)
	least := whole
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			least = min(least, distance(wanted, soundOf(words[from:to]), least))
		}
	}
	return 1 - float64(least)/float64(whole)
}

// Comparable reports whether a phrase has enough sound to be known by, in the Latin, Cyrillic or Greek alphabet.
func Comparable(phrase string) bool {
	return distance(soundOf(romanWords(phrase)), "", noLimit) >= slightestSound
}

// romanWords splits a text into words of lower-case ASCII letters, or of digits.
func romanWords(text string) []string {
	var roman strings.Builder
	for _, r := range withoutAccents(strings.ToLower(text)) {
		if letters, foreign := romanLetters()[r]; foreign {
			roman.WriteString(letters)
		} else {
			roman.WriteRune(r)
		}
	}
	parts := partsOf(roman.String())
	return parts[:min(len(parts), mostCompared)]
}

// romanLetters spells other letters for an English reader. Of a lone name, Parakeet may write any of its three alphabets.
var romanLetters = sync.OnceValue(func() map[rune]string {
	all := map[rune]string{}
	for entry := range strings.FieldsSeq(`ß:ss æ:e œ:e ø:o ł:w đ:j ħ:h
		а:a б:b в:v г:g ґ:g д:d е:e є:ye ж:j з:z и:i і:i к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:ts ч:ch ш:sh щ:sh
		ъ: ы:i ь: э:e ю:yu я:ya
		α:a β:v γ:g δ:d ε:e ζ:z η:i θ:th ι:i κ:k λ:l μ:m ν:n ξ:ks ο:o π:p ρ:r σ:s ς:s τ:t υ:i φ:f χ:h ψ:ps ω:o`) {
		letter, spelling, _ := strings.Cut(entry, ":")
		all[[]rune(letter)[0]] = spelling
	}
	return all
})
