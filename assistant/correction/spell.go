package correction

import (
	"strings"
	"unicode"
)

// letterNames are the ways in which a letter or a sign is said, or written by a recogniser that took it for a word.
const letterNames = `a alpha alfa, b bravo bee be, c charlie see sea, d delta dee, e echo, f foxtrot, g golf gee, h hotel, i india eye,
	j juliet juliett jay, k kilo kay, l lima el, m mike, n november, o oscar oh, p papa pee, q quebec cue queue, r romeo are,
	s sierra, t tango tea tee, u uniform you, v victor, w whiskey whisky, x xray ex, y yankee why, z zulu zed zee,
	0 zero, 1 one, 2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine, _ underscore, - dash hyphen, . dot, / slash`

func letterNamed(name string) string {
	for entry := range strings.SplitSeq(letterNames, ",") {
		names := strings.Fields(entry)
		for _, each := range names {
			if each == name {
				return names[0]
			}
		}
	}
	return ""
}

// spelt returns the word that is spelt out in text, or "" if text is anything else, as in "spell that out in the docs".
// A recogniser writes letters apart, with hyphens, or run together in capitals.
func spelt(text string) string {
	var out strings.Builder
	capital, double := false, false
	text = strings.NewReplacer("X-ray", "xray", "x-ray", "xray").Replace(text)
	for _, token := range strings.FieldsFunc(text, func(r rune) bool { return !alphanumeric(r) }) {
		name := strings.ToLower(token)
		piece := letterNamed(name)
		switch {
		case name == "capital", name == "cap", name == "uppercase", name == "大写":
			capital = true
			continue
		case name == "double":
			double = true
			continue
		case !strings.ContainsFunc(token, func(r rune) bool { return !unicode.IsUpper(r) && !unicode.IsDigit(r) }):
			piece = name
		case piece == "":
			return ""
		}
		if double && piece == "u" && name != "u" { // W is said "double you"
			piece = "w"
		} else if double {
			piece = string([]rune(piece)[0]) + piece
		}
		if capital {
			piece = capitalised(piece)
		}
		out.WriteString(piece)
		capital, double = false, false
	}
	return out.String()
}

var trailingLetters = pattern(`^(.*\pL\pL)_(?:spel(?:t|led)_)?(\pL(?:_\pL){2,})$`)

// withoutSpelling reads "cache, C A C H E" as the word that is spelt.
func withoutSpelling(text string) string {
	found := trailingLetters().FindStringSubmatch(text)
	if found == nil || !mishearing(found[1], spelt(found[2])) {
		return text
	}
	return spelt(found[2])
}

// readSpelling replaces the words that sound or look like the one spelt out or, if none do, the last word.
func readSpelling(command, draft string) Edit {
	var with string
	mayBeLast := false
	if found := spellThat().FindStringSubmatch(command); found != nil {
		with = spelt(found[1] + found[2])
		mayBeLast = len(wordsOf(found[1]+found[2])) > 1 || len(with) > 3 // "spell it US" is about a style
	} else if found := spellWord().FindStringSubmatch(command); found != nil && mishearing(found[1], spelt(found[2])) {
		with = spelt(found[2])
	}
	all := wordsOf(draft)
	if len(with) < 2 || len(all) == 0 {
		return Edit{}
	}
	at, misheard := findBySound(draft, with)
	if written, found := findWritten(draft, with); found && (!misheard || written.start >= at.start) {
		at, misheard = written, true
	}
	if !misheard {
		at, misheard = findByLetters(draft, with)
	}
	if !misheard {
		at = all[len(all)-1]
	}
	old := draft[at.start:at.end]
	if !misheard && (!mayBeLast || negation().MatchString(old)) {
		return Edit{}
	}
	return replace(draft, at, with, misheard)
}
