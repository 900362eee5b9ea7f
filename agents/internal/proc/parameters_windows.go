package proc

import (
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

const maxText = 1 << 20 // bytes

// layout gives the offsets in a parameter block.
var layout *windows.RTL_USER_PROCESS_PARAMETERS

// parameters is where a process keeps its command line, environment and folder. What cannot be read is empty.
type parameters struct {
	process windows.Handle
	address uintptr
}

func (p Process) parameters() parameters {
	const access = windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ | windows.PROCESS_DUP_HANDLE
	handle, _ := windows.OpenProcess(access, false, uint32(p.PID))
	basic, _ := basicInformation(handle)
	peb := parameters{handle, basic.peb}
	return parameters{handle, peb.word(unsafe.Offsetof(windows.PEB{}.ProcessParameters))}
}

func (b parameters) close() { _ = windows.CloseHandle(b.process) }

func (b parameters) word(offset uintptr) (value uintptr) {
	_ = windows.ReadProcessMemory(b.process, b.address+offset, (*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value), nil)
	return value
}

func (b parameters) text(address, size uintptr) string {
	units := make([]uint16, min(size, maxText)/2)
	if len(units) == 0 || windows.ReadProcessMemory(b.process, address, (*byte)(unsafe.Pointer(&units[0])), uintptr(2*len(units)), nil) != nil {
		return ""
	}
	return string(utf16.Decode(units))
}

// counted reads a UNICODE_STRING.
func (b parameters) counted(offset uintptr) string {
	return b.text(b.word(offset+unsafe.Offsetof(layout.CommandLine.Buffer)), b.word(offset)&0xffff)
}

// Args returns the command line without the program's name.
func (p Process) Args() []string {
	block := p.parameters()
	defer block.close()
	args, _ := windows.DecomposeCommandLine(block.counted(unsafe.Offsetof(layout.CommandLine)))
	return args[min(1, len(args)):]
}

// environment has its names in upper case, since Windows ignores their case.
func (p Process) environment() (entries []string) {
	block := p.parameters()
	defer block.close()
	all := block.text(block.word(unsafe.Offsetof(layout.Environment)), block.word(unsafe.Offsetof(layout.EnvironmentSize)))
	all, _, _ = strings.Cut(all, "\x00\x00")
	for entry := range strings.SplitSeq(all, "\x00") {
		name, value, _ := strings.Cut(entry, "=")
		entries = append(entries, strings.ToUpper(name)+"="+value)
	}
	return entries
}

// Folder returns the working directory.
func (p Process) Folder() string {
	block := p.parameters()
	defer block.close()
	if folder := block.counted(unsafe.Offsetof(layout.CurrentDirectory)); folder != "" {
		return filepath.Clean(folder)
	}
	return ""
}

// DrawsOnTerminal reports whether standard output is neither a pipe nor a file.
func (p Process) DrawsOnTerminal() bool {
	block := p.parameters()
	defer block.close()
	var output windows.Handle
	if windows.DuplicateHandle(block.process, windows.Handle(block.word(unsafe.Offsetof(layout.StandardOutput))),
		windows.CurrentProcess(), &output, 0, false, windows.DUPLICATE_SAME_ACCESS) != nil {
		return false
	}
	defer windows.CloseHandle(output)
	kind, _ := windows.GetFileType(output)
	return kind != windows.FILE_TYPE_PIPE && kind != windows.FILE_TYPE_DISK
}
