//go:build unix && !darwin

package autostart

import (
	"slices"
	"strings"

	"earshot/internal/lazy"
)

// entry is the text of a desktop entry, as the Desktop Entry Specification defines it.
type entry string

var (
	// Any value is escaped. An argument in Exec is quoted before that.
	escaped   = strings.NewReplacer(`\`, `\\`)
	unescaped = strings.NewReplacer(`\\`, `\`, `\s`, " ")
	quoted    = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", "$", `\$`, "%", "%%")
	plainPath = lazy.Regexp(`^[\w/.+-]+$`)
)

func commandLine(program string) string {
	if plainPath().MatchString(program) {
		return program
	}
	line := `"` + quoted.Replace(program) + `"`
	// The specification forbids = in a program's name, and GLib looks for the program before it undoes %%.
	// Both are fine in an argument, and this is the shortest command that does nothing but run one.
	if strings.ContainsAny(program, "=%") {
		line = "nice -n 0 " + line
	}
	return escaped.Replace(line)
}

// split returns the lines of the main group, with those before and after it.
func (e entry) split() (before, group, after []string) {
	lines := strings.Split(strings.TrimRight(string(e), "\r\n"), "\n")
	start := 1 + slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "[Desktop Entry]" })
	if start == 0 {
		return lines, nil, nil
	}
	end := start
	for end < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[end]), "[") {
		end++
	}
	return lines[:start], lines[start:end:end], lines[end:]
}

func valueIn(line, key string) (value string, found bool) {
	name, value, _ := strings.Cut(line, "=")
	return strings.TrimSpace(value), strings.TrimSpace(name) == key
}

// get returns a value, still escaped.
func (e entry) get(key string) string {
	_, group, _ := e.split()
	for _, line := range slices.Backward(group) {
		if value, found := valueIn(line, key); found {
			return value
		}
	}
	return ""
}

// with sets an escaped value. An empty one removes the key.
func (e entry) with(key, value string) entry {
	before, group, after := e.split()
	group = slices.DeleteFunc(group, func(line string) bool {
		_, found := valueIn(line, key)
		return found
	})
	if value != "" {
		group = append(group, key+"="+value)
	}
	return entry(strings.Join(slices.Concat(before, group, after), "\n") + "\n")
}
