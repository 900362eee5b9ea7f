package shellword

import (
	"os"
	"runtime"
	"strings"
	"unicode"

	"earshot/internal/i18n"
	"earshot/internal/lazy"
)

// shellOnly are the characters whose meaning needs a running shell.
const shellOnly = "|&;<>()$`"

var bare = lazy.Regexp(`^[\w./+@:=,%-]+$`)

// Join writes a command as a user would type it. Split undoes it.
func Join(words []string) string {
	typed := make([]string, len(words))
	for i, word := range words {
		typed[i] = word
		if !bare().MatchString(word) {
			typed[i] = Quote(word)
		}
	}
	return strings.Join(typed, " ")
}

// Split reads a command line as sh does, with its quotes, backslashes and ~/, and refuses what only a shell could run.
// On Windows a backslash is part of a path.
func Split(line string) ([]string, error) {
	home, _ := os.UserHomeDir()
	return split(line, home, runtime.GOOS != "windows")
}

func split(line, home string, escapes bool) (words []string, err error) {
	var word strings.Builder
	var quote rune
	var begun, escaped bool
	for i, r := range line {
		switch {
		case escaped:
			if quote == '"' && !strings.ContainsRune("\"\\$`", r) {
				word.WriteByte('\\')
			}
			word.WriteRune(r)
			escaped = false
		case quote != 0 && r == quote:
			quote = 0
		case quote == '\'':
			word.WriteRune(r)
		case r == '\\' && escapes:
			escaped = true
		case r == '$', r == '`', quote == 0 && strings.ContainsRune(shellOnly, r):
			return nil, i18n.Reasonf("no shell runs the command, so %s has no meaning in it; put it in single quotes to pass it on", string(r))
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case quote == 0 && unicode.IsSpace(r):
			if begun {
				words = append(words, word.String())
			}
			word.Reset()
			begun = false
			continue
		case !begun && home != "" && strings.HasPrefix(line[i:], "~/"):
			word.WriteString(home)
		default:
			word.WriteRune(r)
		}
		begun = true
	}
	switch {
	case quote != 0:
		return nil, i18n.Reasonf("a %s in the command is never closed", string(quote))
	case escaped:
		return nil, i18n.Reasonf("the command ends in a backslash")
	case begun:
		words = append(words, word.String())
	}
	return words, nil
}
