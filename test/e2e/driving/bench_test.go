//go:build linux

package driving_test

import (
	"strconv"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// BenchmarkStop times a turn of "stop" from its text to the real agent's own report that it was interrupted.
func BenchmarkStop(b *testing.B) {
	for name, agent := range map[string]agentlab.Agent{"Claude": agentlab.Claude, "Codex": agentlab.Codex, "OpenCode": agentlab.OpenCode} {
		b.Run(name, func(b *testing.B) {
			earshot := program.New(b)
			s := prepare(b, earshot, name, agent)
			earshot.Start()
			s.launch(b, s.Pty(b))
			s.join(b, earshot)
			var times program.Timings
			for turn := range 20 {
				s.Next(agentlab.Hold())
				earshot.Run("draft", "set", "turn "+strconv.Itoa(turn))
				earshot.Run("draft", "send")
				s.awaitPrompts(b, turn+1)
				time.Sleep(500 * time.Millisecond) // nobody says "stop" sooner
				earshot.Forget()
				said := time.Now()
				must.Equal(b, earshot.Do(protocol.Command{Op: protocol.OpSay, Text: "Stop."}), "")
				times = append(times, earshot.AwaitNotice(notices.AgentInterrupted).At.Sub(said))
			}
			times.Require(b, "stop", 300*time.Millisecond)
		})
	}
}
