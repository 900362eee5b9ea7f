// Package shellword writes text into a shell's command line.
package shellword

import (
	"strings"

	"earshot/internal/lazy"
)

var (
	plain     = lazy.Regexp(`^[\w./+-]+$`)
	plainPath = lazy.Regexp(`^[\pL\pN_./+@-]+$`)
)

// IsPlain reports whether text needs no quoting.
func IsPlain(text string) bool { return plain().MatchString(text) }

// IsPlainPath is IsPlain for a Unix shell alone, where a home folder such as /home/me@corp needs no quoting either.
func IsPlainPath(path string) bool { return plainPath().MatchString(path) }

// Quote makes text one word for sh, bash and zsh. It adds no backslash, which a compositor's settings would take for their own.
func Quote(text string) string {
	if IsPlain(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}
