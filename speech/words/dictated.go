package words

import "strings"

// dictated finds the names that no index need hold, because their marks were said: new_name, notes.md and --force.
func dictated(tokens []token) (found []match) {
	for from := 0; from < len(tokens); from++ {
		if isFlag(tokens[from:]) {
			found = append(found, match{from: from, to: from + 3, name: "--" + tokens[from+2].word})
			continue
		}
		if from > 0 && tokens[from].attached() {
			continue
		}
		name, to := tokens[from].text, from+1
		for joins(tokens, to) {
			name += string(markNamed(tokens[to].word)) + tokens[to+1].text
			if markNamed(tokens[to].word) == '.' {
				name = name[:len(name)-len(tokens[to+1].text)] + extensionSaid(tokens[to+1].word)
			}
			to += 2
		}
		if to == from+1 {
			continue
		}
		if !isShouted(tokens[from].text) {
			name = strings.ToLower(name[:1]) + name[1:]
		}
		found = append(found, match{from: from, to: to, name: name})
		from = to - 1
	}
	return found
}

func isFlag(tokens []token) bool {
	return len(tokens) > 2 && tokens[0].word == "dash" && tokens[1].word == "dash" && tokens[2].parts != nil &&
		!tokens[2].startsClause() && !tokens[2].is(restriction)
}

// joins reports whether tokens[at] is a mark that ties its neighbours into one name, and is not being talked about.
func joins(tokens []token, at int) bool {
	if at < 1 || at+1 >= len(tokens) {
		return false
	}
	left, mark, right := tokens[at-1], tokens[at], tokens[at+1]
	if left.parts == nil || right.parts == nil || strings.TrimSpace(mark.gap+right.gap) != "" || markNamed(left.word) != 0 ||
		left.is(determiner) || listed(" leading trailing double single extra ", left.word) {
		return false
	}
	inName := at >= 2 && markNamed(tokens[at-2].word) != 0
	switch markNamed(mark.word) {
	case '_':
		goesOn := at+2 < len(tokens) && markNamed(tokens[at+2].word) != 0
		return markNamed(right.word) == 0 && (inName || !left.is(grammatical|restriction) || listed(" is has ", left.word)) &&
			(goesOn || !right.is(grammatical|restriction))
	case '.':
		return (inName || !left.is(grammatical|restriction)) && extensionSaid(right.word) != ""
	}
	return false
}

func extensionSaid(word string) string {
	switch {
	case word == "pie", word == "pi":
		return "py"
	case word == "jason":
		return "json"
	case isExtension(word):
		return word
	}
	return ""
}

// cutsDictatedName reports whether a match is only a piece of a longer name, such as a new one made from an old one.
func cutsDictatedName(tokens []token, m match) bool {
	return joins(tokens, m.to) || joins(tokens, m.from-1) && markNamed(tokens[m.from-1].word) != m.name[0]
}
