//go:build linux

package paste

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/program"
)

const samples = 100

// BenchmarkHookOverhead times the whole process, from its start to its end, with a payload of 20 kB.
func BenchmarkHookOverhead(b *testing.B) {
	payload := `{"hook_event_name":"PostToolUse","tool_name":"Read","tool_response":{"text":"` + strings.Repeat("x", 20_000) + `"}}`
	for _, tray := range []string{"stopped", "running"} {
		b.Run(tray, func(b *testing.B) {
			p := program.New(b)
			if tray == "running" {
				p.Start()
			}
			var times program.Timings
			for range samples {
				began := time.Now()
				hook(b, p, strings.NewReader(payload), "claude")
				times = append(times, time.Since(began))
			}
			times.Require(b, "hook", 15*time.Millisecond)
		})
	}
}

// BenchmarkAgentEventToSnapshot runs from before the hook's process starts until a watcher has the new state.
func BenchmarkAgentEventToSnapshot(b *testing.B) {
	p := program.New(b)
	p.Start()
	fire := onPty(b, p)
	var times program.Timings
	for i := range samples {
		event, state := "UserPromptSubmit", protocol.SessionWorking
		if i%2 == 1 {
			event, state = "Stop", protocol.SessionIdle
		}
		p.Forget()
		began := time.Now()
		fire(`{"hook_event_name":"` + event + `"}`)
		seen := p.Await(string(state), func(s protocol.Snapshot) bool { return s.Session != nil && s.Session.State == state })
		times = append(times, seen.At.Sub(began))
	}
	times.Require(b, "event", 100*time.Millisecond)
}

// BenchmarkIdleWithFiftySessions has every session under `earshot run`, and counts those processes too.
func BenchmarkIdleWithFiftySessions(b *testing.B) {
	const sessions, span = 50, 10 * time.Second
	p := program.New(b)
	p.Start()
	for range sessions {
		onPty(b, p, wrapper(b)...)
	}
	p.Await("every session", func(s protocol.Snapshot) bool {
		return len(s.Sessions) == sessions && !slices.ContainsFunc(s.Sessions, func(s protocol.Session) bool { return s.CopyOnly })
	})
	time.Sleep(2 * time.Second)
	var wrappers []program.Process
	for _, child := range program.Process(os.Getpid()).Children() {
		if strings.Contains(child.Read("cmdline"), "\x00run\x00") {
			wrappers = append(append(wrappers, child), child.Children()...)
		}
	}
	used := func() (total time.Duration) {
		for _, each := range wrappers {
			total += each.CPU()
		}
		return total
	}
	before := used()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(p.Process().Load(func() { time.Sleep(span) }), "tray-%core")
	b.ReportMetric(100*float64(used()-before)/float64(span), "all-wrappers-%core")
	var private float64 // the binary's pages are shared
	for _, each := range wrappers {
		private += each.PrivateMegabytes()
	}
	b.ReportMetric(private/sessions, "private-MB/wrapper")
}

// BenchmarkStopByKey times Session.Stop where no mod can serve. That returns once the real agent has its interrupt.
func BenchmarkStopByKey(b *testing.B) {
	for name, k := range map[string]kind{"claude": claudeCode, "gemini": geminiCLI} {
		b.Run(name, func(b *testing.B) {
			lab := ownLab(b, k)
			removeMod(b, lab)
			d := drive(b, lab, lab.Tmux(b).Window(b), k.Name)
			for b.Loop() {
				b.StopTimer()
				d.begin("job "+strconv.Itoa(len(lab.Prompts())), agentlab.Hold())
				time.Sleep(2 * time.Second) // as nobody stops two turns at once
				b.StartTimer()
				d.ok(d.call(d.Stop))
				b.StopTimer()
				d.ends(agents.TurnInterrupted, "")
				b.StartTimer()
			}
		})
	}
}
