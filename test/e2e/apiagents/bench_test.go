//go:build linux

package apiagents_test

import (
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"testing"
	"time"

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

func report(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(delays).Seconds()*1000, "worst-ms")
	b.ReportMetric(0, "ns/op")
}
