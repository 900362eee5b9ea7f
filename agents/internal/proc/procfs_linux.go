package proc

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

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

func (p Process) list(name string) []string {
	content, _ := os.ReadFile(p.Path(name))
	return strings.Split(strings.TrimRight(string(content), "\x00"), "\x00")
}

// Args returns the command line without the program's name.
func (p Process) Args() []string { return p.list("cmdline")[1:] }

func (p Process) environment() []string { return p.list("environ") }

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

// Ours lists the living processes. Other users' are among them, as a client under sudo is.
func Ours() (all []Process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if p, alive := Find(pid); alive {
				all = append(all, p)
			}
		}
	}
	return all
}
