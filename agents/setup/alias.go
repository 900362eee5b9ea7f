package setup

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"earshot/internal/i18n"
	"earshot/internal/shellword"
)

// madeByUs is the first line of a start-up file that did not exist. With nothing after it, the file goes again.
const madeByUs = "# Created by earshot setup.\n"

type shell struct {
	file string
	// others are where else people keep their aliases.
	others []string
	// line defines an alias only while Earshot is installed, so that deleting it never hides the agent.
	line  string
	quote func(string) string
}

func shells() map[string]shell {
	const posix = "if [ -x %s ]; then alias %s=%s; fi"
	fish := filepath.Join(folder("XDG_CONFIG_HOME", ".config"), "fish")
	return map[string]shell{
		"bash": {filepath.Join(folder("HOME"), ".bashrc"), []string{filepath.Join(folder("HOME"), ".bash_aliases")}, posix, shellword.Quote},
		"zsh":  {filepath.Join(folder("ZDOTDIR"), ".zshrc"), nil, posix, shellword.Quote},
		"fish": {filepath.Join(fish, "config.fish"), nil, "if test -x %s; alias %s %s; end", quoteForFish},
	}
}

func quoteForFish(text string) string {
	if shellword.IsPlain(text) {
		return text
	}
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
}

func aliasMark(program string) string { return " # earshot setup " + program }

func (sh shell) definedByUser(program string) bool {
	definition := regexp.MustCompile(`(?m)^\s*((alias|function|abbr( -\S+)*)\s+` + program + `[\s=({]|` + program + `\s*\(\))`)
	return slices.ContainsFunc(append(sh.others, sh.file), func(path string) bool {
		content, _ := readFile(path)
		return definition.Match(content)
	})
}

func (sh shell) alias(earshot, program string) change {
	line := fmt.Sprintf(sh.line, sh.quote(earshot), program, sh.quote(sh.quote(earshot)+" run -- "+program)) + aliasMark(program)
	return change{sh.file, i18n.T("add the line") + "\n    " + line, func(content []byte) ([]byte, error) {
		if bytes.Contains(content, []byte(line)) {
			return content, nil
		}
		content = withoutAlias(content, program)
		switch {
		case content == nil:
			return []byte(madeByUs + line + "\n"), nil
		case len(content) == 0 || bytes.HasSuffix(content, []byte("\n")):
			return slices.Concat(content, []byte(line+"\n")), nil
		default:
			return slices.Concat(content, []byte("\n"+line)), nil
		}
	}}
}

func aliasRemovals(program string) (changes []change) {
	known := shells()
	for _, name := range slices.Sorted(maps.Keys(known)) {
		changes = append(changes, change{known[name].file, i18n.Tf("remove the alias for %s", program), func(content []byte) ([]byte, error) {
			return withoutAlias(content, program), nil
		}})
	}
	return changes
}

func withoutAlias(content []byte, program string) []byte {
	line := `if .*` + regexp.QuoteMeta(aliasMark(program))
	ours := regexp.MustCompile(`(?m)\n` + line + `\z|^` + line + `(\r?\n|\z)`)
	if !ours.Match(content) {
		return content
	}
	if rest := ours.ReplaceAll(content, nil); string(rest) != madeByUs {
		return append([]byte{}, rest...)
	}
	return nil
}
