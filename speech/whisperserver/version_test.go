package whisperserver

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestOnlyWindowsKeepsAModelWithAForeignPathFromTheServer(t *testing.T) {
	must.Equal(t, CanOpen("windows", `C:\Users\张三\base.bin`), false)
	must.Equal(t, CanOpen("windows", `C:\Users\Jo Doe\base.bin`), true)
	must.Equal(t, CanOpen("linux", "/home/张三/base.bin"), true)
}
