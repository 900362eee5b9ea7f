package utterance

import "strings"

// Read says what a turn means. The grammar is not in yet, so nothing reads as a command.
func Read(turn string, _ []string) Reading {
	if turn = strings.TrimSpace(turn); turn == "" {
		return Reading{}
	}
	return Reading{Dictation, turn}
}
