// Package build says which build of Earshot is running.
package build

import (
	"cmp"
	"runtime/debug"
)

// Version is the module's, which Go takes from git.
func Version() string {
	var version string
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	return cmp.Or(version, "(devel)")
}
