package memory

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapProgram leaves libraries alone, because one may be unloaded, and its addresses reused, meanwhile.
func unmapProgram() {
	program, err := os.Readlink("/proc/self/exe")
	if err != nil {
		return
	}
	mappings, _ := os.ReadFile("/proc/self/smaps") // without it nothing is unmapped
	for _, pages := range untouched(string(mappings), program) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, pages.start, pages.end-pages.start, unix.MADV_DONTNEED)
	}
}

type span struct{ start, end uintptr }

// untouched lists a file's mappings that cannot differ from it. Being read-only is not enough: the loader writes
// relocations before it protects them.
func untouched(smaps, file string) (spans []span) {
	var mapping span
	readOnly := false
	for line := range strings.Lines(smaps) {
		name, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		switch {
		case !strings.HasSuffix(name, ":"):
			_, err := fmt.Sscanf(name, "%x-%x", &mapping.start, &mapping.end)
			readOnly = err == nil && strings.HasPrefix(rest, "r-") && strings.HasSuffix(rest, " "+file)
		case readOnly && (name == "Anonymous:" || name == "Swap:"):
			readOnly = strings.TrimSpace(rest) == "0 kB"
			if readOnly && name == "Swap:" {
				spans = append(spans, mapping)
			}
		}
	}
	return spans
}
