//go:build linux

package aloud_test

import (
	"syscall"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

const reply = "I moved the check into the parser, and all of the tests pass now."

// finishTurn has the agent end a turn, and returns the time from that to the speaker's first sound.
func (u *user) finishTurn(agent *fakeagent.Agent) time.Duration {
	u.Forget()
	agent.Next(fakeagent.Plan(0, "Work"), fakeagent.Hold(), fakeagent.Say(reply))
	u.Run("draft", "set", "Move the check.")
	u.Run("draft", "send")
	u.AwaitNotice(notices.Sent)
	u.pause(6 * time.Second) // for "Sent", and the spacing of announcements
	u.Forget()
	u.from = u.speaker.Len()
	from, ended := u.from, time.Now()
	agent.Release()
	u.listen(func(s protocol.Snapshot) bool { return s.Notice != nil && s.Notice.Code == notices.AgentDone })
	first, _ := u.speaker.Sound(from)
	return u.speaker.Arrival(first).Sub(ended)
}

func BenchmarkEventToFirstSound(b *testing.B) {
	for _, when := range []string{"always", "hands-free"} {
		b.Run(when, func(b *testing.B) {
			u := newUser(b)
			u.Set("voice.speak", when)
			u.Start()
			agent := u.AttachAgent()
			if when == "hands-free" {
				u.Run("call", "start")
			}
			u.finishTurn(agent) // loads the voice
			var timings program.Timings
			for range 10 {
				timings = append(timings, u.finishTurn(agent))
			}
			timings.Require(b, "sound", 500*time.Millisecond)
			b.ReportMetric(u.Process().ChildRunning(worker.VoiceCommand).Megabytes(), "worker-MB")
		})
	}
}

// The worker would end by itself after ten idle minutes, in the same way.
func BenchmarkIdleAfterSpeaking(b *testing.B) {
	u := newUser(b)
	u.Set("voice.speak", "always")
	u.Start()
	u.finishTurn(u.AttachAgent())
	u.Do(protocol.Command{Op: protocol.OpDismiss})
	voice := u.Process().ChildRunning(worker.VoiceCommand)
	must.Equal(b, voice.Alive(), true)
	must.Equal(b, syscall.Kill(int(voice), syscall.SIGKILL), nil)
	desktop.Await(b, "the worker's end", func() bool { return len(u.Process().Children()) == 0 })
	time.Sleep(time.Minute)
	u.ReportCost(b, "idle", program.IdleTarget, func() { time.Sleep(time.Minute) })
}
