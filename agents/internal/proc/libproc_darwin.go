package proc

import (
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"earshot/agents/internal/proc/internal/xnu"
	"earshot/internal/platform/macos"
)

// Each of these returns the bytes that it wrote, or none.
type libprocCalls struct {
	about           func(pid, flavour int32, argument uint64, answer []byte, size int32) int32
	aboutDescriptor func(pid, descriptor, flavour int32, answer []byte, size int32) int32
	path            func(pid int32, answer []byte, size uint32) int32
}

var libproc = sync.OnceValue(func() (calls libprocCalls) {
	macos.System.Bind(&calls.about, "proc_pidinfo")
	macos.System.Bind(&calls.aboutDescriptor, "proc_pidfdinfo")
	macos.System.Bind(&calls.path, "proc_pidpath")
	return calls
})

func (p Process) ask(flavour, size int32) []byte {
	answer := make([]byte, size)
	return answer[:max(libproc().about(int32(p.PID), flavour, 0, answer, size), 0)]
}

func (p Process) askAbout(descriptor int32, r xnu.Record) []byte {
	answer := make([]byte, r.Size)
	return answer[:max(libproc().aboutDescriptor(int32(p.PID), descriptor, r.Flavour, answer, r.Size), 0)]
}

// Folder returns the working directory.
func (p Process) Folder() string { return xnu.Folder.Text(p.ask(xnu.Folder.Flavour, xnu.Folder.Size)) }

// DrawsOnTerminal reports whether standard output is a terminal.
func (p Process) DrawsOnTerminal() bool {
	return strings.HasPrefix(xnu.File.Text(p.askAbout(1, xnu.File)), "/dev/tty")
}

// Executable is a path that starts the process's own program.
func (p Process) Executable() string {
	path := make([]byte, unix.PathMax)
	libproc().path(int32(p.PID), path, uint32(len(path)))
	return unix.ByteSliceToString(path)
}

// Peers lists the paths of the Unix sockets that the process has connected to.
func (p Process) Peers() (paths []string) {
	// Without a buffer it returns the size needed, with some to spare.
	size := libproc().about(int32(p.PID), xnu.ListDescriptors, 0, nil, 0)
	if size <= 0 {
		return nil
	}
	for _, descriptor := range xnu.Sockets(p.ask(xnu.ListDescriptors, size)) {
		if path := xnu.Peer(p.askAbout(descriptor, xnu.Socket)); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
