package setup

import (
	"bytes"
	"strings"
	"testing"

	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func BenchmarkSettingsFileScaling(b *testing.B) {
	for name, shape := range map[string]func(entries int) string{
		"permissions": func(n int) string { return `{"allow":[` + strings.Repeat("\n  \"Bash(make test:*)\",", n) + "]}" },
		"other hooks": func(n int) string {
			return `{"hooks":{"Stop":[` + strings.Repeat(`{"hooks":[{"command":"say done"}]},`, n) + "]}}"
		},
		"nesting": func(n int) string { return `{"a":` + strings.Repeat("[", n) + strings.Repeat("]", n) + "}" },
	} {
		scaling.Compare(b, name, 200, func(entries int) func() {
			content := []byte(shape(entries))
			return func() {
				installed, _ := twoHooks.edit(content)
				removed, _ := noHooks.edit(installed)
				must.Equal(b, bytes.Equal(removed, content), true)
			}
		})
	}
}
