package grammar

import (
	"strings"

	"earshot/internal/lazy"
	"earshot/speech/tidy"
)

// continuation is a few words that carry on a sentence such as "send it". Anything longer, or with a comma, is a sentence of its own.
var continuation = lazy.Regexp(`^[\s.…]*(?:(?i:((?:over to|back to|to|into|via|through|with|without|as)\s))(?:[^\s,]+\s?){1,4}|(到|给|給)[^，,]{1,6})$`)

// Resume returns the dictation in a turn that cancelled the countdown of command. If the turn carries
// that sentence on, as "to the logger" does "send it", the command's words were dictation too.
func Resume(command, turn string) string {
	first := turn
	if end := sentenceEnd().FindStringIndex(turn); end != nil {
		first = turn[:end[1]]
	}
	found := continuation().FindStringSubmatchIndex(first)
	if command == "" || found == nil {
		return turn
	}
	start, end := max(found[2], found[4]), max(found[3], found[5])
	return tidy.Spaced(strings.TrimRight(command, ".!。！"), strings.ToLower(turn[start:end])+turn[end:])
}

var sentenceEnd = lazy.Regexp(`\pL(\. |。)`)
