// Package proc reads facts about other processes from /proc. Where there is none, no process is found.
package proc

import (
	"bytes"
	"iter"
	"os"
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

// Find reads a living process.
func Find(pid int) (Process, bool) {
	p := Process{PID: pid}
	stat, _ := os.ReadFile(p.Path("stat"))
	// The name may itself hold spaces and brackets.
	open, shut := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
	fields := strings.Fields(string(stat[shut+1:]))
	const state, parent, group, session, foregroundGroup, flags, start, pending = 0, 1, 2, 3, 5, 6, 19, 28
	if open < 0 || shut < open || len(fields) <= pending || fields[state] == "Z" || dying(fields[flags], fields[pending]) {
		return Process{}, false
	}
	p.Name = string(stat[open+1 : shut])
	p.Parent, _ = strconv.Atoi(fields[parent])
	p.Session, _ = strconv.Atoi(fields[session])
	p.Start, _ = strconv.ParseUint(fields[start], 10, 64)
	p.Stopped, p.Foreground = fields[state] == "T", fields[group] == fields[foregroundGroup]
	return p, true
}

// dying matters because a large process takes a while to go, and what is typed meanwhile reaches its shell.
func dying(flags, pending string) bool {
	const exiting, signalled, killed = 0x4, 0x400, 1 << 8 // PF_EXITING, PF_SIGNALED and SIGKILL's bit
	set, _ := strconv.ParseUint(flags, 10, 64)
	signals, _ := strconv.ParseUint(pending, 10, 64)
	return set&(exiting|signalled) != 0 || signals&killed != 0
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

func (p Process) list(name string) []string {
	content, _ := os.ReadFile(p.Path(name))
	return strings.Split(strings.TrimRight(string(content), "\x00"), "\x00")
}

// Args returns the command line without the program's name.
func (p Process) Args() []string { return p.list("cmdline")[1:] }

// Getenv returns a variable of the environment with which the process started.
func (p Process) Getenv(name string) string {
	for _, entry := range p.list("environ") {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// Folder returns the working directory.
func (p Process) Folder() string {
	folder, _ := os.Readlink(p.Path("cwd"))
	return folder
}

// DrawsOnTerminal reports whether standard output is a terminal.
func (p Process) DrawsOnTerminal() bool {
	target, _ := os.Readlink(p.Path("fd/1"))
	return strings.HasPrefix(target, "/dev/pts/") || strings.HasPrefix(target, "/dev/tty")
}
