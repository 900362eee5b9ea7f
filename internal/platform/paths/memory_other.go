//go:build !linux

package paths

// InMemory reports whether files in a folder are known to stay off the disk. On this system they never are.
func InMemory(string) bool { return false }
