package proc

import (
	"os"
	"strconv"
	"strings"
)

// Ports returns the local ports of the process's TCP sockets.
func (p Process) Ports() (ports []int) {
	held := map[string]bool{}
	descriptors, _ := os.ReadDir(p.Path("fd"))
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(p.Path("fd/" + descriptor.Name()))
		held[target] = true
	}
	for _, table := range []string{"net/tcp", "net/tcp6"} {
		rows, _ := os.ReadFile(p.Path(table))
		for row := range strings.Lines(string(rows)) {
			const address, inode = 1, 9
			if fields := strings.Fields(row); len(fields) > inode && held["socket:["+fields[inode]+"]"] {
				_, hex, _ := strings.Cut(fields[address], ":")
				port, _ := strconv.ParseUint(hex, 16, 16)
				ports = append(ports, int(port))
			}
		}
	}
	return ports
}
