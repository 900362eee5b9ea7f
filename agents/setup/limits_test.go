package setup

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/agents"
	"earshot/agents/setup/internal/jsonedit"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

var (
	twoHooks = hookSet{"claude", hookLine("/opt/earshot", "claude"), []agents.Hook{{Event: "Stop", Timeout: 5}, {Event: "Pre", Matcher: "a", Timeout: 9}}}
	noHooks  = hookSet{program: "claude"}
)

func TestASettingsFileBeyondTheLimitsIsRefused(t *testing.T) {
	nested := func(depth int) string { return `{"a":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}" }
	file := change{path: filepath.Join(t.TempDir(), "settings.json"), edit: noHooks.edit}
	for _, c := range []struct {
		content string
		want    notices.Code
	}{
		{"{}" + strings.Repeat(" ", maxFile-2), ""}, {"{}" + strings.Repeat(" ", maxFile-1), notices.SetupUnreadable},
		{nested(49_999), ""}, {nested(50_000), notices.SetupUnreadable}, {strings.Repeat("[", maxFile), notices.SetupUnreadable},
	} {
		must.Equal(t, os.WriteFile(file.path, []byte(c.content), 0o600), nil)
		must.Code(t, file.apply(), c.want)
	}
}

func FuzzHooksComeAndGo(f *testing.F) {
	f.Add([]byte(`{"hooks":{"Stop":[{"hooks":[{"command":"say done"},{"command":"earshot hook claude"}]}], /* c */ "Pre":[]},"a":1,}`))
	f.Add([]byte("\ufeff{\r\n\t\"hooks\": {} // c\r\n}"))
	f.Fuzz(func(t *testing.T, original []byte) {
		installed, err := twoHooks.edit(original)
		if err != nil {
			return
		}
		document, err := jsonedit.Parse(installed)
		must.Equal(t, err == nil && twoHooks.current(document.Root()), true)
		removed, err := noHooks.edit(installed)
		must.Equal(t, err, nil)
		if before, _ := jsonedit.Parse(original); noHooks.current(before.Root()) {
			must.Equal(t, string(removed), string(original))
		}
	})
}

func FuzzAnAliasComesAndGoes(f *testing.F) {
	for _, seed := range []string{"", "export A=1", "# c\r\nif true; then :; fi\n\n"} {
		f.Add([]byte(seed))
	}
	add := shells()["bash"].alias("/opt/ear shot", "claude").edit
	f.Fuzz(func(t *testing.T, original []byte) {
		if bytes.Contains(original, []byte("earshot setup")) {
			return
		}
		added, _ := add(original)
		must.Contain(t, string(added), "run -- claude")
		must.Equal(t, string(withoutAlias(added, "claude")), string(original))
	})
}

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
