package standby_test

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

func BenchmarkStandby(b *testing.B) {
	u, target := newUser(b), program.Cost{Percent: 1.2}
	u.enrolled()
	u.ReportCost(b, "silence", target, func() { time.Sleep(time.Minute) })
	u.ReportCost(b, "speech", target, func() {
		for _, recording := range slices.Repeat(voice.Read(b), 2) {
			u.Play(recording.Path)
		}
	})
	b.ReportMetric(float64(len(u.Process().Children())), "children")
}

func BenchmarkPhraseToListening(b *testing.B) {
	u := newUser(b)
	u.enrolled()
	tape := u.TapeMicrophone()
	var timings program.Timings
	for range 20 {
		from := tape.Len()
		u.say(program.WakePhrase + ".")
		listening := u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening }).At
		_, last := tape.Sound(from)
		timings = append(timings, listening.Sub(tape.Arrival(last)))
		u.Run("call", "end")
		u.awaitMic(protocol.MicStandby)
	}
	timings.Require(b, "listening", 400*time.Millisecond)
}
