//go:build linux

package sidedoors_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"earshot/internal/testkit/agentlab"
	"earshot/internal/testkit/desktop"
	"earshot/internal/view"
)

// BenchmarkSideDoorEvent times the end of a turn from the model's last word to the snapshot at a watcher.
// That includes the agent's own work, so it is an upper bound on Earshot's share.
func BenchmarkSideDoorEvent(b *testing.B) {
	const turns = 20
	for _, agent := range []agentlab.Agent{agentlab.Codex, agentlab.OpenCode} {
		b.Run(agent.Name, func(b *testing.B) {
			r := newRig(b, agent)
			r.focus(r.join(r.launch(r.lab.Pty(b), r.lab.Folder)))
			var delays []time.Duration
			for turn := range turns {
				r.send(fmt.Sprint("turn ", turn), agentlab.Hold())
				desktop.Await(b, "the model to be asked", func() bool { return len(r.lab.Prompts()) > turn })
				time.Sleep(300 * time.Millisecond) // for the agent to finish with the turn's start
				released := time.Now()
				r.lab.Release()
				delays = append(delays, r.AwaitNotice(view.AgentDone).At.Sub(released))
			}
			slices.Sort(delays)
			b.ReportMetric(delays[turns/2].Seconds()*1000, "median-ms")
			b.ReportMetric(delays[turns-1].Seconds()*1000, "worst-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
