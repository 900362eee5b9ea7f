package rtclab_test

import (
	"flag"
	"testing"
	"time"

	"earshot/internal/testkit/desktop"
	"earshot/internal/testkit/program"
	"earshot/internal/testkit/voice"
	"earshot/internal/testkit/voicelab"
	"earshot/internal/testkit/voicelab/codexlab"
	"earshot/internal/testkit/voicelab/openailab"
	"earshot/internal/testkit/voicelab/openairtclab"
)

// The package has only a benchmark, so plain test runs are spared the desktop.
func TestMain(m *testing.M) {
	if flag.Parse(); flag.Lookup("test.bench").Value.String() != "" {
		desktop.Main(m, "keyring")
	}
}

// BenchmarkCall measures the real program in a hands-free call, with echo cancellation on, as each side speaks in turn.
// The WebSocket dialect is there to show what WebRTC adds.
func BenchmarkCall(b *testing.B) {
	for _, dialect := range []voicelab.Dialect{openailab.GA(), openairtclab.Dialect(), codexlab.Dialect()} {
		b.Run(dialect.Name, func(b *testing.B) {
			server, earshot := voicelab.Start(b, dialect), program.New(b)
			devices, recording := earshot.PlugDevices(), voice.Read(b)[0].Path
			reply := voice.Samples(b, recording, dialect.OutputRate)
			earshot.Env = append(earshot.Env, server.Binding.Env...)
			earshot.Run(append([]string{"binding", "add", "lab"}, server.Binding.Flags...)...)
			earshot.Run("binding", "use", "lab")
			earshot.Set("live", "on")
			earshot.Start()
			earshot.Run("call", "start")
			call, process := server.Accept(), earshot.Process()
			var listening, speaking float64
			for b.Loop() {
				listening += process.Load(func() { devices.Play(recording) })
				call.NextTurn().Transcribe("read me something")
				speaking += process.Load(func() {
					call.Speak("Here is something.", reply)
					time.Sleep(time.Duration(len(reply)) * time.Second / time.Duration(dialect.OutputRate))
				})
			}
			if call.Seen().Ended {
				b.Fatalf("the call ended early: %v", earshot.Notices())
			}
			b.ReportMetric(listening/float64(b.N), "%core-listening")
			b.ReportMetric(speaking/float64(b.N), "%core-speaking")
			b.ReportMetric(process.Megabytes(), "MB-RSS")
		})
	}
}
