package win32

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// Job is a group of processes, which their children join. It lasts as long as this process.
type Job windows.Handle

// NewJob takes JOB_OBJECT_LIMIT flags.
func NewJob(limits uint32) (Job, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	info := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	info.BasicLimitInformation.LimitFlags = limits
	if ok, _, err := setInformationJobObject.Call(uintptr(job), windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(info)), unsafe.Sizeof(*info)); ok == 0 {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return Job(job), nil
}

// Add puts a process in the job.
func (j Job) Add(pid int) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return windows.AssignProcessToJobObject(windows.Handle(j), process)
}

// Kill ends every process in the job.
func (j Job) Kill() error { return windows.TerminateJobObject(windows.Handle(j), 1) }
