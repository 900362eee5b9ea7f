package proc

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"earshot/agents/internal/proc/internal/xnu"
)

// Values from sys/proc.h.
const (
	stopped = 4
	zombie  = 5
	exiting = 0x2000 // P_WEXIT
)

// Find reads a living process. Its Start is in microseconds since 1970.
func Find(pid int) (Process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, false
	}
	return describe(info)
}

func describe(info *unix.KinfoProc) (Process, bool) {
	pid := int(info.Proc.P_pid)
	// Process 0 is the kernel, and its own parent.
	if pid == 0 || info.Proc.P_stat == zombie || info.Proc.P_flag&exiting != 0 {
		return Process{}, false
	}
	session, err := unix.Getsid(pid)
	return Process{
		PID: pid, Parent: int(info.Eproc.Ppid), Session: session, Name: unix.ByteSliceToString(info.Proc.P_comm[:]),
		Start: uint64(info.Proc.P_starttime.Nano() / 1000), Stopped: info.Proc.P_stat == stopped, Foreground: info.Eproc.Pgid == info.Eproc.Tpgid,
	}, err == nil
}

// Ours lists the user's living processes.
func Ours() (all []Process) {
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Geteuid())
	for i := range infos {
		if p, alive := describe(&infos[i]); alive {
			all = append(all, p)
		}
	}
	return all
}

func (p Process) commandLine() (args, environment []string) {
	answer, _ := unix.SysctlRaw("kern.procargs2", p.PID)
	return xnu.CommandLine(answer)
}

// Args returns the command line without the program's name.
func (p Process) Args() []string {
	args, _ := p.commandLine()
	return args
}

// environment is that of a descendant for Apple's own shells, whose own the kernel withholds. What tmux and terminals set is passed down.
func (p Process) environment() []string {
	if _, environment := p.commandLine(); len(environment) > 0 {
		return environment
	}
	for _, other := range Ours() {
		if other.Session != p.Session {
			continue
		}
		if _, environment := other.commandLine(); len(environment) > 0 && other.descendsFrom(p) {
			return environment
		}
	}
	return nil
}

func (p Process) descendsFrom(ancestor Process) bool {
	for each := range Lineage(p.Parent) {
		if each.PID == ancestor.PID {
			return true
		}
	}
	return false
}

// Wait returns when the process or ctx ends. It sleeps on a kqueue, which holds a thread but does not poll.
func (p Process) Wait(ctx context.Context) {
	queue, err := unix.Kqueue()
	if err != nil {
		return
	}
	defer unix.Close(queue)
	unix.CloseOnExec(queue)
	_, err = unix.Kevent(queue, []unix.Kevent_t{
		{Ident: uint64(p.PID), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT},
		{Filter: unix.EVFILT_USER, Flags: unix.EV_ADD},
	}, nil, nil)
	// Only now is it certain which process the queue follows.
	if _, alive := p.Again(); err != nil || !alive {
		return
	}
	woken := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(woken)
		_, _ = unix.Kevent(queue, []unix.Kevent_t{{Filter: unix.EVFILT_USER, Fflags: unix.NOTE_TRIGGER}}, nil, nil)
	})
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		_, err = unix.Kevent(queue, nil, make([]unix.Kevent_t, 1), nil)
	}
	if !stop() {
		<-woken // before the descriptor can be used again
	}
}
