//go:build linux

package remote_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/farhost"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// BenchmarkFarEvent times a turn's end, from before its hook's process starts on the far host to the snapshot at a watcher
// and to the hidden overlay's window being shown.
func BenchmarkFarEvent(b *testing.B) {
	for _, added := range []time.Duration{0, 80 * time.Millisecond} {
		b.Run(fmt.Sprint("network-", added), func(b *testing.B) {
			u := newUser(b, program.New(b))
			u.far.Wire.Delay(added / 2)
			u.Start()
			u.Run(addition(farhost.Name, u.far.SSH())...)
			awaitLink(u.Program, farhost.Name)
			roundTrips := u.roundTrips()
			fire := u.openHookAgent()
			shown := watchOverlay(b)
			var toSnapshot, toOverlay program.Timings
			for range 50 {
				fire(`{"hook_event_name":"UserPromptSubmit"}`)
				u.AwaitSession(protocol.SessionWorking)
				u.Do(protocol.Command{Op: protocol.OpDismiss})
				desktop.Await(b, "the overlay to hide", func() bool { return overlayWindow() == "" })
				time.Sleep(300 * time.Millisecond) // and the far side's limit on messages is not reached
				u.Forget()
				for len(shown) > 0 {
					<-shown
				}
				began := time.Now()
				fire(`{"hook_event_name":"Stop","last_assistant_message":"It is done."}`)
				toSnapshot = append(toSnapshot, u.AwaitNotice(notices.AgentDone).At.Sub(began))
				desktop.Await(b, "the overlay", func() bool { return len(shown) > 0 && overlayWindow() != "" })
				toOverlay = append(toOverlay, (<-shown).Sub(began))
			}
			roundTrips.Report(b, "round-trip")
			toSnapshot.Report(b, "snapshot")
			toOverlay.Require(b, "overlay", 100*time.Millisecond+time.Duration(roundTrips.Milliseconds(50)*float64(time.Millisecond)))
		})
	}
}

// roundTrips echoes lines through a second connection.
func (u *user) roundTrips() (times program.Timings) {
	echo := exec.Command("ssh", append(u.far.SSH()[1:], "cat")...)
	in, _ := echo.StdinPipe()
	defer in.Close()
	out, _ := echo.StdoutPipe()
	desktop.Start(u.t, echo)
	for lines := bufio.NewScanner(out); len(times) <= 20; {
		began := time.Now()
		_, _ = io.WriteString(in, "\n")
		must.Equal(u.t, lines.Scan(), true)
		times = append(times, time.Since(began))
	}
	return times[1:] // the first includes the login
}

// openHookAgent focuses a hookAgent on the far host, and returns a way to fire a hook that does not cross the network.
func (u *user) openHookAgent() (fire func(payload string)) {
	u.far.Run("ln", "-s", "/bin/bash", "standin")
	terminal := startOnTerminal(u.t, u.far.Command(hookAgent(farhost.Home+"/standin", farProgram)...))
	u.Run("session", "focus", sessionIn(u.Program, farhost.Home).ID)
	return func(payload string) { _, _ = io.WriteString(terminal, payload+"\n") }
}

func overlayWindow() string {
	return desktop.Peek("xdotool", "search", "--onlyvisible", "--name", "^Earshot$")
}

// watchOverlay yields the time at which any window is put on the screen. The overlay is the only one.
func watchOverlay(b *testing.B) chan time.Time {
	x, err := xgb.NewConn()
	must.Equal(b, err, nil)
	b.Cleanup(x.Close)
	root := xproto.Setup(x).DefaultScreen(x).Root
	must.Equal(b, xproto.ChangeWindowAttributesChecked(x, root, xproto.CwEventMask, []uint32{xproto.EventMaskSubstructureNotify}).Check(), nil)
	shown := make(chan time.Time, 100)
	go func() {
		for event, _ := x.WaitForEvent(); event != nil; event, _ = x.WaitForEvent() {
			if _, mapped := event.(xproto.MapNotifyEvent); mapped {
				shown <- time.Now()
			}
		}
	}()
	return shown
}

// BenchmarkFarReply times the real Claude Code's reply from its model's last word, so it includes the agent's own work.
func BenchmarkFarReply(b *testing.B) {
	u, claude := withClaude(b, overSSH)
	var times program.Timings
	for turn := range 21 {
		text := fmt.Sprintf("Turn %d.", turn)
		claude.Next(agentlab.Hold())
		must.Equal(b, send(b, u.Program, text), "")
		awaitPrompt(b, claude, text)
		time.Sleep(500 * time.Millisecond) // for the agent to finish with the turn's start
		released := time.Now()
		claude.Release()
		times = append(times, u.AwaitNotice(notices.AgentDone).At.Sub(released))
	}
	times[1:].Report(b, "reply") // the first turn warms the agent up
}

// BenchmarkIdleLink has the real Claude Code open on the far host. It watches every process of the link for two minutes,
// beside a second tray that has no remote.
func BenchmarkIdleLink(b *testing.B) {
	const span = 2 * time.Minute
	alone := program.New(b)
	alone.Start()
	u, _ := withClaude(b, overSSH)
	time.Sleep(time.Minute) // as program.IdleTarget asks

	serving := u.far.Processes(farProgram, "bridge", "--serve")
	parts := map[string][]program.Process{
		"tray-alone": {alone.Process()}, "tray": {u.Process()}, "ssh": {u.Child("ssh")}, "sshd": u.far.Processes("sshd: "),
		"relay":       slices.DeleteFunc(u.far.Processes(farProgram, "bridge"), func(p program.Process) bool { return p == serving[0] }),
		"far-process": append(serving, serving[0].Children()...), // a child waits for tmux
	}
	parts["here"], parts["there"] = slices.Concat(parts["tray"], parts["ssh"]), slices.Concat(parts["sshd"], parts["relay"], parts["far-process"])
	used := func() map[string]time.Duration {
		times := map[string]time.Duration{}
		for name, processes := range parts {
			must.Equal(b, len(processes) > 0, true)
			for _, process := range processes {
				must.Equal(b, process.Alive(), true)
				times[name] += process.CPU()
			}
		}
		return times
	}
	before := used()
	time.Sleep(span)
	b.ReportMetric(0, "ns/op")
	for name, total := range used() {
		percent := 100 * float64(total-before[name]) / float64(span)
		b.ReportMetric(percent, name+"-%core")
		if percent > program.IdleTarget.Percent {
			b.Errorf("%s used %.3f%% of a core, and its target is at most %g", name, percent, program.IdleTarget.Percent)
		}
	}
	b.ReportMetric(serving[0].PrivateMegabytes(), "far-process-private-MB")
}
