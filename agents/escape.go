package agents

import (
	"slices"
	"strings"
	"unicode"
)

// Commands are the prompts that an agent runs itself instead of passing them to its model.
type Commands struct {
	// Prefixes are the characters that a command may begin with.
	Prefixes string
	// Words are commands when they are the whole prompt. They are in lower case.
	Words []string
}

// Escape keeps a prompt from being run as a command. It adds a word, because agents trim a prompt before they look for one.
func (c Commands) Escape(prompt string) string {
	visible := strings.TrimFunc(prompt, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if strings.IndexAny(visible, c.Prefixes) == 0 || slices.Contains(c.Words, strings.ToLower(visible)) {
		return "Request: " + prompt
	}
	return prompt
}
