package setup

import (
	"runtime"
	"strings"

	"earshot/internal/shellword"
)

// These end a hook's command. Without one, deleting Earshot would leave a hook that fails, which Gemini CLI reads as a refusal.
const (
	harmless          = " 2>/dev/null || true"
	harmlessOnWindows = "; exit 0"
)

// hookLine is the command of a program's hooks. A $ is kept from Gemini CLI, which puts variables into its settings, quoted or not.
func hookLine(earshot, program string) string {
	if runtime.GOOS == "windows" {
		return windowsHookLine(earshot, program)
	}
	return strings.ReplaceAll(shellword.Quote(earshot), "$", "$''") + " hook " + program + harmless
}

// windowsHookLine means the same to Git Bash and to PowerShell, since an agent may use either.
// PowerShell runs a quoted path only if it begins outside the quotes, and takes curly quotes for straight ones.
func windowsHookLine(earshot, program string) string {
	path := strings.ReplaceAll(earshot, `\`, "/")
	root, rest, _ := strings.Cut(path, "/")
	if !shellword.IsPlain(rest) {
		replacements := []string{"$", `$'""'`}
		for _, mark := range "'‘’‚‛" {
			replacements = append(replacements, string(mark), `'"`+string(mark)+`"'`)
		}
		rest = "'" + strings.NewReplacer(replacements...).Replace(rest) + "'"
	}
	return root + "/" + rest + " hook " + program + harmlessOnWindows
}
