//go:build linux

package apiagents_test

import (
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

const turns = 20

// BenchmarkSideDoorEvent times a turn's end from the plugin's socket to the snapshot at a watcher. The test plays the plugin.
func BenchmarkSideDoorEvent(b *testing.B) {
	earshot := program.New(b)
	earshot.Start()
	plugin, err := net.Dial("unix", filepath.Join(earshot.Folder, "earshot", "control.sock"))
	must.Equal(b, err, nil)
	defer plugin.Close()
	fmt.Fprintln(plugin, `{"stream":"link"}`)
	fmt.Fprintln(plugin, `{"version":1}`)
	var delays []time.Duration
	for i := range turns {
		fmt.Fprintf(plugin, `{"session":{"turns":[{"number":%d}]}}`+"\n", i+1)
		earshot.AwaitSession(protocol.SessionWorking)
		earshot.Forget()
		sent := time.Now()
		fmt.Fprintf(plugin, `{"session":{"turns":[{"number":%d,"ending":"turn_completed","text":"Done."}]}}`+"\n", i+1)
		delays = append(delays, earshot.AwaitNotice(notices.AgentDone).At.Sub(sent))
	}
	report(b, delays)
}

// BenchmarkSideDoorTurnEnd times the end of a turn from the model's last word to the snapshot at a watcher.
// That includes the real agent's own work.
func BenchmarkSideDoorTurnEnd(b *testing.B) {
	for _, agent := range []agentlab.Agent{agentlab.Codex, agentlab.OpenCode} {
		b.Run(agent.Name, func(b *testing.B) {
			r := newRig(b, agent)
			r.focus(r.join(r.launch(r.lab.Pty(b), r.lab.Folder)))
			var delays []time.Duration
			for turn := range 1 + turns {
				r.send(fmt.Sprint("turn ", turn), agentlab.Hold())
				desktop.Await(b, "the model to be asked", func() bool { return len(r.lab.Prompts()) > turn })
				time.Sleep(300 * time.Millisecond) // for the agent to finish with the turn's start
				released := time.Now()
				r.lab.Release()
				delays = append(delays, r.AwaitNotice(notices.AgentDone).At.Sub(released))
			}
			report(b, delays[1:]) // the first turn warms the agent up
		})
	}
}

// BenchmarkSideDoorStop times Session.Stop until the real agent has said that the turn is interrupted.
func BenchmarkSideDoorStop(b *testing.B) {
	for name, start := range map[string]func(*testing.B) *driver{
		"codex":    func(b *testing.B) *driver { return driveCodex(b, agentlab.Codex) },
		"opencode": func(b *testing.B) *driver { return driveOpenCode(b, "api") },
	} {
		b.Run(name, func(b *testing.B) {
			d := start(b)
			var delays []time.Duration
			for i := range 1 + turns {
				turn := d.begin(fmt.Sprintf("turn %d.", i), agentlab.Hold())
				time.Sleep(300 * time.Millisecond) // for the agent to finish with the turn's start
				asked := time.Now()
				d.want("", d.Stop)
				for d.now().Working() && time.Since(asked) < desktop.Patience {
					time.Sleep(time.Millisecond)
				}
				delays = append(delays, time.Since(asked))
				d.ends(turn, agents.TurnInterrupted, "")
			}
			report(b, delays[1:])
		})
	}
}

func report(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(delays).Seconds()*1000, "worst-ms")
	b.ReportMetric(0, "ns/op")
}
