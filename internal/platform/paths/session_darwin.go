package paths

import (
	"golang.org/x/sys/unix"

	"earshot/internal/platform/macos"
)

// sessionFolder is what TMPDIR is at login, or empty if macOS does not say.
func sessionFolder() string {
	const userTempDir = 65537 // _CS_DARWIN_USER_TEMP_DIR
	var confstr func(name int32, buffer []byte, size int) int
	macos.System.Bind(&confstr, "confstr")
	path := make([]byte, unix.PathMax)
	confstr(userTempDir, path, len(path))
	return unix.ByteSliceToString(path)
}
