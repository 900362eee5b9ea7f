package proc

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Find reads a living process. Windows has no job control, so it is always in the foreground.
func Find(pid int) (Process, bool) {
	self, alive := inspect(pid)
	if !alive {
		return Process{}, false
	}
	p := self.Process
	// The leader is its oldest ancestor on the same console, below any `earshot run`.
	for leader, wrapper := self, ownName(); ; {
		parent, alive := inspect(leader.Parent)
		// A parent's id is kept after its end, and may be a later process's by now.
		alive = alive && parent.Start <= leader.Start && parent.PID != pid
		if !alive && leader.PID == pid {
			p.Parent = 0
		}
		if !alive || parent.console != self.console || parent.Name == wrapper {
			p.Session = leader.PID
			return p, true
		}
		leader = parent
	}
}

// Ours lists the living processes that the user may look at. Their Session is not filled in.
func Ours() (all []Process) {
	var pids [8192]uint32
	var size uint32
	_ = windows.EnumProcesses(pids[:], &size)
	for _, pid := range pids[:size/4] {
		if found, alive := inspect(int(pid)); alive {
			all = append(all, found.Process)
		}
	}
	return all
}

type inspected struct {
	Process
	console uintptr // the id of the process that hosts it
}

func inspect(pid int) (inspected, bool) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION|windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return inspected{}, false
	}
	defer windows.CloseHandle(handle)
	var created, unused windows.Filetime
	basic, known := basicInformation(handle)
	if state, _ := windows.WaitForSingleObject(handle, 0); !known || state == windows.WAIT_OBJECT_0 ||
		windows.GetProcessTimes(handle, &created, &unused, &unused, &unused) != nil {
		return inspected{}, false
	}
	found := inspected{Process: Process{PID: pid, Parent: int(basic.parent), Start: uint64(created.Nanoseconds()), Foreground: true}}
	var image [1024]uint16
	if windows.QueryFullProcessImageName(handle, 0, &image[0], new(uint32(len(image)))) == nil {
		found.Name = programName(windows.UTF16ToString(image[:]))
	}
	_ = windows.NtQueryInformationProcess(handle, windows.ProcessConsoleHostProcess, unsafe.Pointer(&found.console), uint32(unsafe.Sizeof(found.console)), nil)
	found.console &^= 3 // flags
	return found, true
}

// basics is PROCESS_BASIC_INFORMATION, with no Go pointer into another process's memory.
type basics struct{ _, peb, _, _, _, parent uintptr }

func basicInformation(process windows.Handle) (info basics, known bool) {
	err := windows.NtQueryInformationProcess(process, windows.ProcessBasicInformation, unsafe.Pointer(&info), uint32(unsafe.Sizeof(info)), nil)
	return info, err == nil
}

func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

func ownName() string {
	path, _ := os.Executable()
	return programName(path)
}

// Wait returns when the process or ctx ends.
func (p Process) Wait(ctx context.Context) {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(p.PID))
	if err != nil {
		return
	}
	defer windows.CloseHandle(process)
	cancelled, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return
	}
	defer windows.CloseHandle(cancelled)
	set := make(chan error, 1)
	stop := context.AfterFunc(ctx, func() { set <- windows.SetEvent(cancelled) })
	if _, alive := p.Again(); alive {
		_, _ = windows.WaitForMultipleObjects([]windows.Handle{process, cancelled}, false, windows.INFINITE)
	}
	if !stop() {
		<-set // before its handle is closed
	}
}
