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

// readSpelling replaces the words that sound like the one spelt out or, if none do, the last word.
func readSpelling(command, draft string) Edit {
	found := spellThat().FindStringSubmatch(command)
	all := wordsOf(draft)
	if found == nil || len(all) == 0 {
		return Edit{}
	}
	with := spelt(found[1] + found[2])
	if len(with) < 2 {
		return Edit{}
	}
	at, misheard := findBySound(draft, with)
	if written, found := findWritten(draft, with); found && (!misheard || written.start >= at.start) {
		at, misheard = written, true
	}
	if !misheard {
		at = all[len(all)-1]
	}
	return replace(draft, at, with, misheard)
}
