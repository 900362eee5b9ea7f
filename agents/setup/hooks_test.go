package setup

import (
	"testing"

	"earshot/agents"
	"earshot/agents/setup/internal/jsonedit"
	"earshot/test/testkit/must"
)

var (
	twoHooks = hookSet{"claude", hookLine("/opt/earshot", "claude"), []agents.Hook{{Event: "Stop", Timeout: 5}, {Event: "Pre", Matcher: "a", Timeout: 9}}}
	noHooks  = hookSet{program: "claude"}
)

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
