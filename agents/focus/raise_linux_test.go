package focus

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/internal/notices"
	rig "earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { rig.Main(m, "tray", "audio", "keyring") }

// desk is a running tracker, and what it has said.
type desk struct {
	*testing.T
	tracker *Tracker

	mu        sync.Mutex
	reported  []string
	lookingAt string
}

func newDesk(t *testing.T) *desk {
	d := &desk{T: t, tracker: New(&link.Terminals{})}
	d.tracker.LookingAt = func(id string) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.lookingAt = id
	}
	d.tracker.HostShows = func(ids []string, _ time.Time) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.reported = append(append(d.reported, "says its host:"), ids...)
	}
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	go d.tracker.Run(ctx, func(ids []string) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.reported = append(d.reported, ids...)
	})
	return d
}

type unchanging struct{ placed }

func (unchanging) States() <-chan agents.State { return nil }

// session has start run a shell command, which stands for an agent, and returns the session's id.
func (d *desk) session(start func(command string)) string {
	return d.tracker.Follow(unchanging{placed{pid: d.process(start)}}).Info().ID
}

func (d *desk) process(start func(command string)) (pid int) {
	file := filepath.Join(d.TempDir(), "pid")
	start("echo $$ >" + file + "; exec cat")
	rig.Await(d, "the agent", func() bool {
		text, _ := os.ReadFile(file)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid != 0
	})
	return pid
}

// awaitLookingAt returns the sessions that were reported since it was last called.
func (d *desk) awaitLookingAt(id string) (reported []string) {
	d.Helper()
	rig.Await(d, "the user to be looking at "+id, func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.lookingAt == id {
			reported, d.reported = d.reported, nil
		}
		return d.lookingAt == id
	})
	return reported
}

func (d *desk) raise(id string) {
	d.Helper()
	must.Code(d, d.tracker.Raise(d.Context(), id), "")
	must.Equal(d, d.awaitLookingAt(id), nil)
}

func (d *desk) xterm(title, command string) {
	rig.Start(d, exec.Command("xterm", "-T", title, "-e", "sh", "-c", command))
	rig.Await(d, title, func() bool { return activeTitle() == title })
}

func activeTitle() string { return rig.Peek("xdotool", "getactivewindow", "getwindowname") }

func TestRaiseOnX11AndInTmux(t *testing.T) {
	d, socket := newDesk(t), filepath.Join(t.TempDir(), "tmux")
	tmux := func(args ...string) string {
		return rig.Run(t, "tmux", slices.Concat([]string{"-f", "/dev/null", "-S", socket}, args)...)
	}
	inTmux := func(args ...string) string {
		return d.session(func(command string) { tmux(append(args, "sh", "-c", command)...) })
	}
	left := inTmux("new-session", "-d", "-s", "work", "-n", "split")
	t.Cleanup(func() { tmux("kill-server") })
	right := inTmux("split-window", "-t", "work")
	inTmux("new-window", "-t", "work:", "-n", "later")
	elsewhere := inTmux("new-session", "-d", "-s", "other", "-n", "alone")
	shown := func() string { return tmux("list-clients", "-F", "#{session_name} #{window_name} #{pane_pid}") }

	err := d.tracker.Raise(t.Context(), right)
	must.Code(t, err, notices.RaiseFailed)
	must.Contain(t, err.Error(), "no terminal is attached")
	must.Code(t, d.tracker.Raise(t.Context(), "unknown"), notices.RaiseFailed)
	d.xterm("tmux", "exec tmux -S "+socket+" attach -t work")
	d.awaitLookingAt(right)
	bare := d.session(func(command string) { d.xterm("bare", command) })
	must.Equal(t, d.awaitLookingAt(bare), []string{bare})

	rig.Run(t, "wmctrl", "-F", "-r", "tmux", "-t", "1") // to another workspace
	d.raise(elsewhere)
	must.Equal(t, []string{activeTitle(), shown(), rig.Run(t, "xdotool", "get_desktop")}, []string{"tmux", "other alone " + elsewhere, "1"})
	d.raise(left)
	must.Equal(t, shown(), "work split "+left)
	d.raise(bare)
	must.Equal(t, activeTitle(), "bare")

	d.xterm("browser", "cat")
	d.awaitLookingAt("")
	rig.Run(t, "xdotool", "windowminimize", "--sync", rig.Windows(t, "--name", "^bare$")[0])
	d.raise(bare)
	rig.Run(t, "wmctrl", "-F", "-a", "tmux") // the user's own move still counts
	must.Equal(t, d.awaitLookingAt(left), []string{left})
}

// farSession is shown by a client on this computer for as long as its host says so.
type farSession struct {
	unchanging
	shown atomic.Bool
}

func (*farSession) Info() agents.Info { return agents.Info{ID: "far", Host: "box"} }

func (f *farSession) Processes() []int {
	if !f.shown.Load() {
		return nil
	}
	return f.unchanging.Processes()
}

func TestAHostsReportIsToldFromTheUsersMove(t *testing.T) {
	d, far := newDesk(t), &farSession{}
	show := func(shown bool) {
		far.shown.Store(shown)
		d.tracker.Changed()
	}
	far.pid = d.process(func(command string) { d.xterm("ssh", command) })
	near := d.session(func(command string) { d.xterm("near", command) })
	d.tracker.Follow(far)
	show(true)
	d.awaitLookingAt(near)
	rig.Run(t, "wmctrl", "-F", "-a", "ssh")
	must.Equal(t, d.awaitLookingAt("far"), []string{"far"})
	show(false)
	d.awaitLookingAt("")
	show(true)
	must.Equal(t, d.awaitLookingAt("far"), []string{"says its host:", "far"})
}

func TestRaiseOnSway(t *testing.T) {
	sway := rig.StartSway(t)
	d := newDesk(t)
	first := d.session(func(command string) { sway.Terminal("first", "sh", "-c", command) })
	sway.Command("workspace 2")
	second := d.session(func(command string) { sway.Terminal("second", "sh", "-c", command) })
	d.awaitLookingAt(second)
	d.raise(first)
	rig.Run(t, "swaymsg", "[app_id=first con_id=__focused__] nop")
	sway.Command("workspace 3")
	d.awaitLookingAt("")
}
