package tidy

import (
	"slices"
	"strings"
)

func (t *text) dropFillers() {
	for i := 0; i < len(t.words); {
		length := t.fillerAt(i)
		if length == 0 {
			i++
			continue
		}
		if i > 0 && !t.words[i-1].endsSentence() {
			before, last := &t.words[i-1], t.words[i+length-1]
			switch {
			case last.endsSentence():
				before.marks = last.marks
			case before.marks == "," && before.in(determiners+prepositions+conjunctions+" is are should can you we please ") && t.markerAt(i+length) == 0:
				before.marks = "" // the comma was only there for the filler
			}
			if last.endsSentence() {
				t.words[i+length-1].marks = ""
			}
		}
		t.drop(i, i+length)
	}
}

// fillerAt returns how many words from i on say nothing.
func (t *text) fillerAt(i int) int {
	w, before, next := t.words[i], t.at(i-1), t.at(i+1)
	switch {
	case len(w.text) > 1 && w.text == strings.ToUpper(w.text), before.marks == "" && before.in(" word words say says like named called "):
		return 0
	case w.in(" uh ") && (next.in(" uh huh oh ") || before.in(" uh ")): // "uh uh" is a no
		return 0
	case w.in(" um umm uh uhh uhm erm ") && !isNumeral(before), w.in(" um uh er ah hmm ") && w.marks != "" && t.startsClause(i):
		return 1
	case w.in(" um umm uh uhh uhm erm ") && w.lower() != "um": // 5 um is a length
		return 1
	case w.in(" you ") && w.marks == "" && next.in(" know ") && next.marks == "," && before.marks == ",":
		return 2
	}
	return 0
}

func isNumeral(w word) bool {
	return w.text != "" && '0' <= w.text[0] && w.text[0] <= '9' && w.marks == ""
}

func (t *text) dropFalseStarts() {
	for i := 0; i < len(t.words); {
		if length := t.falseStartAt(i); length > 0 {
			t.drop(i, i+length)
		} else {
			i++
		}
	}
}

// falseStartAt returns how many words from i on are said again at once.
func (t *text) falseStartAt(i int) int {
	w, next := t.words[i], t.at(i+1)
	if w.restricts() || w.endsSentence() || w.text == "" {
		return 0
	}
	brokenOff := w.marks == "-" && len(w.text) < len(next.text) && strings.HasPrefix(next.lower(), w.lower())
	// Other words double in good English: "that that", "log in in time", "add it to to do".
	doubled := w.lower() == next.lower() && (w.in(" the i we an my please and ") && next.text != "AND" || t.startsClause(i) && w.in(" can let's it's i'm so "))
	if brokenOff || doubled {
		return 1
	}
	// Only at the start of a clause, since "if it fails, it fails quietly" repeats nothing.
	for length := 2; t.startsClause(i) && length <= 4 && i+2*length < len(t.words); length++ {
		first, again := t.words[i:i+length], t.words[i+length:i+2*length]
		meant := func(w word) bool {
			return w.restricts() || w.endsSentence() || isNumber(w) || len(w.text) < 2 && w.text != "I" && w.text != "a"
		}
		if slices.EqualFunc(first, again, sameWord) && !slices.ContainsFunc(first, meant) && t.clauseEnd(i) >= i+length && again[length-1].marks == "" &&
			!w.in(" dash dot slash underscore ") {
			return length
		}
	}
	return 0
}

func sameWord(a, b word) bool { return a.lower() == b.lower() }
