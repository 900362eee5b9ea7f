package tidy

import (
	"slices"
	"strconv"
	"strings"
)

var (
	smallNumbers = [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
		"twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"}
	tens = [...]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
)

// labels are followed by a number that names something, which is written in digits however small.
const labels = " line port version issue "

// valueOf returns the value of one number word, or -1.
func valueOf(name string) int {
	if i := slices.Index(tens[:], name); i >= 0 {
		return 20 + 10*i
	}
	switch name {
	case "hundred":
		return 100
	case "thousand":
		return 1000
	}
	return slices.Index(smallNumbers[:], name)
}

func isNumber(w word) bool {
	if w.text != "" && strings.Trim(w.text, "0123456789.,:%") == "" {
		return true
	}
	first, second, hyphenated := strings.Cut(w.lower(), "-")
	return valueOf(first) >= 0 && (!hyphenated || valueOf(second) >= 0)
}

// numberEnd returns the index after the run of number words that begins at i.
func (t *text) numberEnd(i int) int {
	end := i
	for end == i || !t.startsClause(end) {
		w := t.at(end)
		linked := end > i && w.marks == "" && isNumber(t.at(end+1)) &&
			(w.in(" point oh ") || w.in(" and ") && t.words[end-1].in(" hundred thousand "))
		if !isNumber(w) && !linked {
			break
		}
		end++
	}
	return end
}

func (t *text) writeNumbers() {
	for i := 0; i < len(t.words); i++ {
		end := t.numberEnd(i)
		if end == i {
			continue
		}
		var names []string
		for _, w := range t.words[i:end] {
			names = append(names, strings.Split(w.lower(), "-")...)
		}
		labelled := !t.startsClause(i) && t.words[i-1].in(labels) && !t.at(i-2).in(determiners) && !t.at(end).in(" by more of ")
		digits, ok := digitsFor(names, labelled)
		// "Twenty first" and "ten million" go on, and "a hundred and" or "point fifty" began earlier.
		goesOn := !t.startsClause(end) && t.words[end].in(" first second third fourth fifth sixth seventh eighth ninth million billion ")
		if !ok || goesOn || t.at(i-1).in(" point ") && !t.startsClause(i) {
			i = end - 1
			continue
		}
		t.words[i].text, t.words[i].marks = digits, t.words[end-1].marks
		t.words = slices.Delete(t.words, i+1, end)
	}
}

// digitsFor writes number words that have one reading. "Twelve thirty" has several, unless it follows a label.
func digitsFor(names []string, labelled bool) (string, bool) {
	var groups []string
	for group := range strings.SplitSeq(strings.Join(names, " "), " point ") {
		digits, ok := wholeNumber(strings.Fields(group))
		if !ok && (labelled || len(groups) > 0) {
			digits, ok = recited(strings.Fields(group))
		}
		if !ok {
			return "", false
		}
		groups = append(groups, digits)
	}
	digits := strings.Join(groups, ".")
	return digits, len(digits) > 1 || labelled
}

func wholeNumber(names []string) (string, bool) {
	value, rest := belowThousand(names)
	if value > 0 && len(rest) > 0 && rest[0] == "thousand" {
		value, rest = addPart(value*1000, rest[1:], belowThousand)
	}
	return strconv.Itoa(value), value >= 0 && len(rest) == 0
}

func belowThousand(names []string) (value int, rest []string) {
	value, rest = belowHundred(names)
	if value > 0 && len(rest) > 0 && rest[0] == "hundred" {
		return addPart(value*100, rest[1:], belowHundred)
	}
	return value, rest
}

// addPart adds what follows "hundred" or "thousand", if read finds a number there.
func addPart(value int, names []string, read func([]string) (int, []string)) (int, []string) {
	if len(names) > 1 && names[0] == "and" {
		names = names[1:]
	}
	if part, rest := read(names); part > 0 {
		return value + part, rest
	}
	return value, names
}

func belowHundred(names []string) (value int, rest []string) {
	if len(names) == 0 || valueOf(names[0]) < 0 || valueOf(names[0]) >= 100 {
		return -1, names
	}
	value = valueOf(names[0])
	if value >= 20 && len(names) > 1 && valueOf(names[1]) > 0 && valueOf(names[1]) < 10 {
		return value + valueOf(names[1]), names[2:]
	}
	return value, names[1:]
}

// recited reads a number that is said in pieces: "eighty eighty", "four oh four".
func recited(names []string) (digits string, ok bool) {
	for len(names) > 0 {
		value, rest := belowHundred(names)
		if names[0] == "oh" {
			value, rest = 0, names[1:]
		}
		if value < 0 {
			return "", false
		}
		digits, names = digits+strconv.Itoa(value), rest
	}
	return digits, true
}
