package correction

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

var counts = map[string]int{
	"two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5,
	"两": 2, "兩": 2, "二": 2, "三": 3, "四": 4, "五": 5,
}

// readLayout reads the commands that need nothing but a draft: deleting its end, a line break, and starting over.
func readLayout(command, draft string) Edit {
	end := len(strings.TrimRight(draft, " "))
	sentence := draft[lastSentence(strings.TrimRightFunc(draft, unicode.IsSpace)):]
	switch {
	case startOver().MatchString(command) && openCondition().MatchString(sentence),
		strings.HasPrefix(strings.ToLower(command), "a ") && awaitsObject().MatchString(sentence):
		return Edit{} // "If the build fails", a pause, "start over"
	case startOver().MatchString(command):
		return Edit{Kind: StartOver, End: len(draft)}
	case newLine().MatchString(command):
		return Edit{Kind: Break, Start: end, End: len(draft), With: "\n"}
	case newParagraph().MatchString(command):
		return Edit{Kind: Break, Start: len(strings.TrimRight(draft, " \n")), End: len(draft), With: "\n\n"}
	}
	var count, word string
	if found := deleteLast().FindStringSubmatch(command); found != nil {
		count, word = found[1], found[2]
	} else if found := deleteLastChinese().FindStringSubmatch(command); found != nil {
		count, word = found[1]+found[3], found[2]+found[4]
	} else {
		return Edit{}
	}
	kept := draft
	for range cmp.Or(counts[strings.ToLower(count)], 1) {
		kept = strings.TrimRightFunc(kept, unicode.IsSpace)
		if word != "" {
			kept = kept[:lastWord(kept)]
		} else {
			kept = kept[:lastSentence(kept)]
		}
	}
	return Edit{Kind: Delete, Start: len(strings.TrimRight(kept, " ")), End: len(draft)}
}

// lastWord returns where the last word begins. A name such as bucket_test.go is one word.
func lastWord(text string) int {
	words := wordsOf(text)
	if len(words) == 0 {
		return 0
	}
	start := words[len(words)-1].start
	if before := strings.TrimRight(text[:start], `"'“‘([{-/.@#$`+"`"); before == "" || strings.HasSuffix(before, " ") {
		return len(before)
	}
	return start
}

// sentenceEnd is a mark and the space after it. The dots of os.Open and of "e.g." end nothing.
var (
	sentenceEnd  = pattern(`[.!?]["'”’)]*\s+|[。！？][”’」）]*\s*|[.!?]\p{Han}|\n\s*`)
	abbreviation = pattern(`\b(?:e\.g|i\.e|vs)$`)
)

// lastSentence returns where the last sentence begins.
func lastSentence(text string) int {
	for _, end := range slices.Backward(sentenceEnd().FindAllStringIndex(text, -1)) {
		start := len(strings.TrimRightFunc(text[:end[1]], isHan))
		if start < len(text) && !abbreviation().MatchString(text[max(0, end[0]-len(" e.g")):end[0]]) {
			return start
		}
	}
	return 0
}
