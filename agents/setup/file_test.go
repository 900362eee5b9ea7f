package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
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
