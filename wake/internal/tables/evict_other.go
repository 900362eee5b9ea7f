//go:build !linux

package tables

// evict leaves it to the system to drop pages that are no longer used.
func evict(string) {}
