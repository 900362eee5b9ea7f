package tidy

import (
	"slices"
	"strings"
)

// applyCorrections drops what the speaker took back, where what follows plainly takes its place.
// "Delete the file, no wait, the tests need it" is no such case, and stays whole.
func (t *text) applyCorrections() {
	for i := 1; i < len(t.words); i++ {
		length := t.markerAt(i)
		next := i + length
		if length == 0 || next >= len(t.words) || t.words[i-1].marks == "" && !isNumber(t.words[i-1]) {
			continue
		}
		// After a full stop, "Sorry" and "I mean" more often begin a remark.
		if t.words[i-1].endsSentence() && !slices.ContainsFunc(t.words[i:next], func(w word) bool { return w.in(" no ") }) {
			continue
		}
		from, ok := t.replaced(i, next)
		if !ok || slices.ContainsFunc(t.words[from:i], word.restricts) {
			continue
		}
		t.keepUnit(from, i, next)
		t.drop(from, next)
		i = from
	}
}

// markerAt returns the length of the words from i on that announce a correction.
func (t *text) markerAt(i int) (length int) {
	for {
		pair := t.at(i+length).lower() + " " + t.at(i+length+1).lower()
		switch {
		case slices.Contains([]string{"no wait", "no sorry", "no actually", "i mean", "i meant", "or rather", "make that"}, pair):
			length += 2
		case pair == "wait no" && t.at(i+length+1).marks != "":
			length += 2
		case pair == "no i" && t.at(i+length+2).in(" mean meant "):
			length += 3
		case pair == "actually make" && t.at(i+length+2).in(" it that "):
			length += 3
		case t.at(i+length).in(" sorry actually ") && t.at(i+length).marks != "":
			length++
		default:
			return length
		}
	}
}

// replaced returns where the words begin that those from next on correct. They end before marker.
func (t *text) replaced(marker, next int) (from int, ok bool) {
	start := marker - 1
	for !t.startsClause(start) {
		start--
	}
	if isNumber(t.words[next]) {
		return t.replacedNumber(start, marker, next)
	}
	old, correction := t.words[marker-1], t.words[next]
	if sameKind(old, correction) && marker-1 > start && t.phraseEnds(next+1) {
		return marker - 1, true
	}
	names := t.words[start].in(" rename call name ") && t.at(marker-2).in(" to it ")
	if names && t.startsClause(next+1) && !correction.in(commonWords+interjections) && !correction.restricts() {
		return marker - 1, true
	}
	// The speaker went back a few words and said a phrase of the same length.
	for from = marker - 2; from >= max(start, marker-6); from-- {
		length := marker - from
		if !sameWord(t.words[from], correction) || next+length > t.clauseEnd(next) || !t.phraseEnds(next+length) {
			continue
		}
		differing := 0
		for i := range length {
			if !sameWord(t.words[from+i], t.words[next+i]) {
				differing++
			}
		}
		return from, differing == 1 && !correction.in(" i it we you they that this ") && !slices.ContainsFunc(t.words[next:next+length], word.restricts)
	}
	return 0, false
}

func (t *text) phraseEnds(at int) bool {
	return t.startsClause(at) || t.words[at].in(prepositions+" and instead please ")
}

const units = " second seconds millisecond milliseconds minute minutes hour hours day days week weeks byte bytes kilobytes megabytes" +
	" gigabytes pixels percent times lines spaces characters am pm "

func (t *text) replacedNumber(start, marker, next int) (from int, ok bool) {
	after := t.numberEnd(next)
	end := marker
	if last := t.words[marker-1]; !isNumber(last) {
		end--
		repeated := !t.startsClause(after) && (sameWord(last, t.words[after]) || last.in(units) && t.words[after].in(units))
		if !repeated && !t.startsClause(after) {
			return 0, false
		}
	} else if t.at(after).in(" of is are was were has have ") && !t.startsClause(after) {
		return 0, false // "five, sorry, two of them are broken"
	}
	from = end
	for from > start && (isNumber(t.words[from-1]) || from < end && t.words[from-1].in(" point and ") && isNumber(t.at(from-2))) {
		from--
	}
	mixed := slices.ContainsFunc(t.words[from:end], func(w word) bool { return w.in(" and ") })
	return from, from < end && !mixed && !t.at(from-1).in(" this that the which ")
}

// keepUnit makes "five seconds, no wait, twenty" end in "twenty seconds".
func (t *text) keepUnit(from, marker, next int) {
	unit, after := t.words[marker-1], t.numberEnd(next)
	if isNumber(t.words[from]) && !isNumber(unit) && after > next && t.startsClause(after) {
		unit.marks, t.words[after-1].marks = t.words[after-1].marks, ""
		t.words = slices.Insert(t.words, after, unit)
	}
}

const interjections = " i stop wait cancel later yes okay ok thanks please "

// sameKind reports whether two words are alternatives: two days, two colours, two names.
func sameKind(a, b word) bool {
	for _, kind := range [...]string{
		" monday tuesday wednesday thursday friday saturday sunday today tomorrow ",
		" red orange yellow green blue purple pink black white grey gray ",
		" left right top bottom ", " true false ", " first second third last ", " staging production ", " client server ",
	} {
		if a.in(kind) && b.in(kind) {
			return true
		}
	}
	isName := func(w word) bool {
		return !w.in(commonWords+interjections) && !w.restricts() && (w.text != w.lower() || strings.ContainsAny(w.text, "._/"))
	}
	return isName(a) && isName(b)
}
