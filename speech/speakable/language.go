package speakable

import (
	"slices"
	"strings"
	"unicode"
)

// scripts are those that give a text's language away, or at least show that it is not English.
var scripts = []struct {
	language string
	letters  *unicode.RangeTable
}{
	{"ja", unicode.Hiragana}, {"ja", unicode.Katakana}, {"zh", unicode.Han}, {"ko", unicode.Hangul}, {"ru", unicode.Cyrillic},
	{"el", unicode.Greek}, {"ar", unicode.Arabic}, {"he", unicode.Hebrew}, {"hi", unicode.Devanagari}, {"th", unicode.Thai},
}

// commonWords tell apart languages in Latin letters. English comes first, and so wins a tie.
var commonWords = []struct {
	language string
	words    []string
}{
	{"en", strings.Fields("the and is are to of it that this with for you i in was not now should which")},
	{"de", strings.Fields("der die das und ist sind nicht ich ein eine mit für den wurde habe soll jetzt alle auf")},
	{"fr", strings.Fields("le les et est sont une des pour pas dans que je vous avec du été j")},
	{"es", strings.Fields("el los las y es una para que con del por se está están he ahora")},
	{"pt", strings.Fields("não uma para que com foi está estão é em dos você agora são")},
	{"it", strings.Fields("il gli è sono una per che non della ho di questo ora")},
	{"nl", strings.Fields("het een en zijn niet van voor ik met dat heb nu de")},
}

// Language guesses the ISO 639-1 code of a text's language. Without a sign of another it is English.
// Agents mix English names into every language, so letters of another script count for more than Latin ones.
func Language(text string) string {
	const latinPerOther, leastCommonWords = 6, 2
	letters, latin, other := map[string]int{}, 0, 0
	for _, r := range text {
		if r <= unicode.MaxLatin1 {
			if unicode.IsLetter(r) {
				latin++
			}
			continue
		}
		for _, script := range scripts {
			if unicode.Is(script.letters, r) {
				letters[script.language]++
				other++
			}
		}
	}
	best, most := "en", 0
	if other > 0 && other*latinPerOther >= latin {
		letters["ja"] *= latinPerOther // Japanese has Chinese characters too
		for _, script := range scripts {
			if letters[script.language] > most {
				best, most = script.language, letters[script.language]
			}
		}
		return best
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	most = leastCommonWords - 1
	for _, candidate := range commonWords {
		count := 0
		for _, word := range words {
			if slices.Contains(candidate.words, word) {
				count++
			}
		}
		if count > most {
			best, most = candidate.language, count
		}
	}
	return best
}
