// Package shellword writes text into a shell's command line.
package shellword

import (
	"regexp"
	"strings"
)

var plain = regexp.MustCompile(`^[\w./+-]+$`)

// IsPlain reports whether text needs no quoting.
func IsPlain(text string) bool { return plain.MatchString(text) }

// Quote makes text one word for sh, bash and zsh. It adds no backslash, which a compositor's settings would take for their own.
func Quote(text string) string {
	if IsPlain(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}
