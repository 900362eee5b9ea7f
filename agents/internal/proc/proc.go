// Package proc reads facts about other processes. Each system supplies Find, Ours, Wait, Args, Folder,
// DrawsOnTerminal and environment.
package proc

import (
	"iter"
	"runtime"
	"strconv"
	"strings"
)

// Process is a process as it was when it was read.
type Process struct {
	PID, Parent int
	// Session is the id of the process that leads its terminal.
	Session int
	// Start tells it from a later process with the same id.
	Start uint64
	Name  string
	// Stopped is true after Ctrl-Z.
	Stopped bool
	// Foreground is true if what is typed in its terminal goes to its job.
	Foreground bool
}

// Again reads the same process afresh, if it still lives.
func (p Process) Again() (Process, bool) {
	now, alive := Find(p.PID)
	return now, alive && now.Start == p.Start
}

// Lineage yields a process, then its parent, and so on.
func Lineage(pid int) iter.Seq[Process] {
	return func(yield func(Process) bool) {
		for p, found := Find(pid); found && yield(p); {
			p, found = Find(p.Parent)
		}
	}
}

// Path names one of the process's files in /proc.
func (p Process) Path(name string) string { return "/proc/" + strconv.Itoa(p.PID) + "/" + name }

// Getenv returns a variable of the environment with which the process started.
func (p Process) Getenv(name string) string {
	for _, entry := range p.environment() {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// Home returns the home folder that the process goes by.
func (p Process) Home() string {
	if runtime.GOOS == "windows" {
		return p.Getenv("USERPROFILE")
	}
	return p.Getenv("HOME")
}
