package paths

import (
	"os"
	"testing"

	"earshot/test/testkit/must"
)

func TestRuntimeFoldersAreInTheLocalProfileWhateverTheEnvironment(t *testing.T) {
	local := os.Getenv("LocalAppData")
	t.Setenv("LocalAppData", "")
	folder, err := MakeRuntime()
	must.Equal(t, err, nil)
	must.Equal(t, folder, local+`\earshot\run`)
	folder, err = MakeHooks()
	must.Equal(t, err, nil)
	must.Equal(t, folder, local+`\earshot\hooks`)
}
