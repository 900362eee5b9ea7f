package words

import (
	"slices"
	"strings"
	"unicode"

	"earshot/internal/pinyin"
)

// SoundsLike reports whether a recogniser could have written one phrase for the other, as "cash" for "cache".
func SoundsLike(a, b string) bool {
	if strings.ContainsFunc(a, isHan) || strings.ContainsFunc(b, isHan) {
		return syllablesAlike(syllablesOf(a), syllablesOf(b))
	}
	if strings.ContainsFunc(withoutAccents(a+b), func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		return strings.EqualFold(a, b)
	}
	for _, x := range soundsOf(a) {
		for _, y := range soundsOf(b) {
			limit := min(len(x), len(y)) * 5 / 2
			if limit > 0 && distance(x, y, limit) <= limit {
				return true
			}
		}
	}
	return false
}

// soundsOf returns a phrase's sound by the rules, and any that the developers' words give it.
func soundsOf(phrase string) []string {
	parts := withoutMarks(partsOf(phrase))
	sounds := []string{soundOf(parts)}
	developersWords().spelt(strings.Join(parts, ""), func(t *term) { sounds = append(sounds, t.sound) })
	return sounds
}

// syllablesOf gives each Chinese character's pinyin, and other letters as they are.
func syllablesOf(text string) (syllables []string) {
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			syllables = append(syllables, syllableOf(r))
		}
	}
	return syllables
}

func syllableOf(r rune) string {
	if syllable := pinyin.Syllable(r); syllable != "" {
		return pinyin.Fuzzy(syllable)
	}
	return string(unicode.ToLower(r))
}

// syllablesAlike lets one syllable in four differ.
func syllablesAlike(a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	different := 0
	for i := range a {
		if a[i] != b[i] {
			different++
		}
	}
	return 4*different <= len(a)
}

// Too many words share two toneless syllables.
const shortestChineseTerm = 3

// chineseEdits finds the vocabulary's Chinese terms where other characters were written for their sound.
func chineseEdits(text string, indexes []*Index) (edits []edit) {
	var names []string
	for _, x := range indexes {
		names = append(names, x.chinese...)
	}
	if len(names) == 0 || !strings.ContainsFunc(text, isHan) {
		return nil
	}
	var heard []string
	var offsets []int
	for i, r := range text {
		heard, offsets = append(heard, syllableOf(r)), append(offsets, i)
	}
	offsets = append(offsets, len(text))
	for _, name := range names {
		wanted := syllablesOf(name)
		for i := 0; len(wanted) >= shortestChineseTerm && i+len(wanted) <= len(heard); i++ {
			start, end := offsets[i], offsets[i+len(wanted)]
			if slices.Equal(heard[i:i+len(wanted)], wanted) && chineseRestrictions(text[start:end]) == chineseRestrictions(name) {
				edits = append(edits, edit{start, end, name})
			}
		}
	}
	return edits
}

func chineseRestrictions(text string) string {
	return strings.Map(func(r rune) rune {
		if !strings.ContainsRune("不别別没沒勿莫未无無非只仅僅除禁", r) {
			return -1
		}
		return r
	}, text)
}
