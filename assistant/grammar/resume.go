package grammar

import (
	"regexp"
	"strings"
)

// continuation is how speech begins that carries on a sentence such as "send it".
var continuation = regexp.MustCompile(`^[\s.…]*(?:(?i:(to|into|via|through|with|without|as|over|back))\s|(到|给|給|至))`)

// Resume returns the dictation in a turn that cancelled the countdown of command. If the turn carries
// that sentence on, as "to the logger" does "send it", the command's words were dictation too.
func Resume(command, turn string) string {
	found := continuation.FindStringSubmatchIndex(turn)
	if command == "" || found == nil {
		return turn
	}
	start, end := max(found[2], found[4]), max(found[3], found[5])
	return Join(strings.TrimRight(command, ".!。！"), strings.ToLower(turn[start:end])+turn[end:])
}
