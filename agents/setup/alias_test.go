package setup

import (
	"bytes"
	"testing"

	"earshot/test/testkit/must"
)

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
