package paths

import "golang.org/x/sys/unix"

// InMemory reports whether files in dir are known to stay off the disk.
func InMemory(dir string) bool {
	var system unix.Statfs_t
	if unix.Statfs(dir, &system) != nil {
		return false
	}
	kind := uint32(system.Type) // Its width and sign depend on the processor.
	return kind == unix.TMPFS_MAGIC || kind == unix.RAMFS_MAGIC
}
