package macos

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestOnlyTheMacProgramLinksPurego(t *testing.T) {
	for system, want := range map[string]bool{"darwin": true, "linux": false, "windows": false} {
		list := exec.Command("go", "list", "-deps", "earshot")
		list.Env = append(os.Environ(), "GOOS="+system)
		out, err := list.Output()
		must.Equal(t, err, nil)
		if got := strings.Contains(string(out), "ebitengine/purego"); got != want {
			t.Errorf("on %s, purego is linked: %v", system, got)
		}
	}
}
