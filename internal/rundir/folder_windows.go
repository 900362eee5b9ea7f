package rundir

import "earshot/internal/platform/win32"

// Make returns Earshot's runtime folder, once it exists. The user's local profile keeps others out of it.
func Make() (string, error) { return win32.LocalFolder("run") }
