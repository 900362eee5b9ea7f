package store

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"earshot/internal/i18n"
	"earshot/internal/lazy"
)

const arrows = `(?:[=＝]{1,2}|[-－–—]{1,2})[>＞》]|[→⇒⟶⟹➔➜➡]\x{fe0f}?|:=|[=＝]`

// A tab stands between a spreadsheet's two columns.
const pairSigns = ` == |[ \t]+(?:` + arrows + `)\t*|` + arrows + `|:[ \t]+|：|\t`

var (
	pairSign    = lazy.Regexp(pairSigns)
	leadingSign = lazy.Regexp(`^(?:` + pairSigns + `| *[:：])`)
	secondSign  = lazy.Regexp(`[^ =<>!-] ?(?:` + arrows + `) ?[^ =>]`)
	// Before a comma, the mark of "semicolon=;" can only be what is meant. Elsewhere it could end the entry.
	meantMark = lazy.Regexp(`^ *([;；•]) *[,，]`)
	loneMark  = lazy.Regexp(`^(?: *[;；•]| +[,，、]) *(?:$|[` + separators + `])`)
)

// pairsValue is a list whose entries are held as heard=meant. The heard half never contains an equals sign.
func pairsValue(target *map[string]string) value {
	read := func(split func(string) ([]string, error)) func(string) error {
		return field(target, func(text string) (map[string]string, error) {
			items, err := split(text)
			if err != nil {
				return nil, err
			}
			return pairsOf(items)
		}, nil).set
	}
	return value{
		get:     func() string { return formatPairs(*target) },
		set:     read(parsePairs),
		encode:  func() string { return encodeList(writePairs(*target, joinPair)) },
		decode:  read(decodeList),
		entries: func() []string { return writePairs(*target, showPair) },
	}
}

// ReplacementsWith returns the value for the replacements setting once heard is to be written as meant.
func (s Settings) ReplacementsWith(heard, meant string) string {
	pairs := map[string]string{heard: meant}
	for earlier, written := range s.Replacements {
		if fold(earlier) != fold(heard) {
			pairs[earlier] = written
		}
	}
	return formatPairs(pairs)
}

func pairsOf(items []string) (map[string]string, error) {
	pairs := map[string]string{}
	meanings := map[string]string{}
	for _, item := range items {
		heard, meant, found := strings.Cut(item, "=")
		if !found || heard == "" {
			return nil, notAPair(item)
		}
		if earlier, seen := meanings[fold(heard)]; seen && earlier != meant {
			return nil, i18n.Reasonf("%q has two replacements", heard)
		}
		pairs[heard], meanings[fold(heard)] = meant, meant
	}
	return pairs, nil
}

func notAPair(entry string) error { return i18n.Reasonf("write %q as heard=meant", entry) }

func severalPairs(entry string) error {
	return i18n.Reasonf("%q may be several corrections: give each a line, or put what is meant in quotes", entry)
}

func parsePairs(text string) (items []string, err error) {
	for r := newListReader(text); r.next(); {
		heard, meant, err := readPair(r)
		if err != nil {
			return nil, err
		}
		items, err = addItem(items, joinPair(heard, meant))
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

func readPair(r *listReader) (heard, meant string, err error) {
	ahead := *r
	if whole, found, _ := ahead.quoted(leadingSign()); found && whole != "" && !leadingSign().MatchString(ahead.rest) {
		// The quotes are around the whole pair, so no separator counts inside them.
		*r = ahead
		at := pairSign().FindStringIndex(whole)
		if at == nil || at[0] == 0 {
			return "", "", notAPair(whole)
		}
		heard, meant = tidy(whole[:at[0]]), tidy(whole[at[1]:])
		if secondSign().MatchString(meant) {
			return "", "", severalPairs(whole)
		}
		return heard, meant, nil
	}
	heard, sign, err := readHeard(r)
	if err == nil {
		meant, err = readMeant(r, heard, sign)
	}
	return heard, meant, err
}

// readHeard removes a pair's first half and its sign.
func readHeard(r *listReader) (heard, sign string, err error) {
	entry := r.rest[:r.bareLength()]
	heard, quoted, err := r.quoted(leadingSign())
	if at := pairSign().FindStringIndex(r.rest); err == nil && !quoted && at != nil && at[0] <= len(entry) {
		heard, err = r.take(at[0])
	}
	if err != nil {
		return "", "", err
	}
	sign = leadingSign().FindString(r.rest)
	r.rest = r.rest[len(sign):]
	backwards := !quoted && strings.HasSuffix(heard, "<")
	if heard == "" || sign == "" || backwards || strings.Contains(heard, "=") {
		return "", "", notAPair(tidy(entry))
	}
	return heard, sign, nil
}

func readMeant(r *listReader, heard, sign string) (string, error) {
	unclear := i18n.Reasonf(`put what %q becomes in quotes; "" removes it`, heard)
	if mark := meantMark().FindStringSubmatch(r.rest); mark != nil {
		r.rest = r.rest[len(mark[0]):]
		return mark[1], nil
	}
	if loneMark().MatchString(r.rest) {
		return "", unclear
	}
	if findNumberAfter(r.last, r.rest, min(2, len(r.rest))) < 0 { // as in "1. um= 2. …"
		r.rest = strings.TrimLeft(r.rest, " ")
	}
	if meant, found, err := r.quoted(nil); found || err != nil {
		return meant, err
	}
	meant, err := r.take(r.bareLength())
	// Colons and tabs also follow headings.
	weakSign := trim(sign) == "" || fold(sign) == ":"
	hasWord := strings.ContainsFunc(meant, func(c rune) bool { return unicode.In(c, unicode.Letter, unicode.Number) })
	switch {
	case err != nil:
		return "", err
	case weakSign && meant == "":
		return "", notAPair(heard)
	case (sign == "=>" || sign == "==>") && !hasWord: // "greater than=>" may mean >
		return "", unclear
	case secondSign().MatchString(meant) && (weakSign || strings.Contains(meant, " ")):
		return "", severalPairs(tidy(heard + sign + meant))
	}
	return meant, nil
}

func formatPairs(pairs map[string]string) string {
	items := writePairs(pairs, joinPair)
	quoted := writePairs(pairs, func(heard, meant string) string { return joinPair(quote(heard), quote(meant)) })
	return joinReadably(items, quoted, parsePairs)
}

func writePairs(pairs map[string]string, write func(heard, meant string) string) (items []string) {
	for _, heard := range slices.Sorted(maps.Keys(pairs)) {
		items = append(items, write(heard, pairs[heard]))
	}
	return items
}

func joinPair(heard, meant string) string { return heard + "=" + meant }

func showPair(heard, meant string) string {
	if meant == "" {
		return i18n.Tf("%s → (removed)", heard)
	}
	return heard + " → " + meant
}
