package standby_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/speech/models"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab/openailab"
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

// timeToListening plays a phrase, ends the call that it begins, and returns how long after the phrase that listened.
func (u user) timeToListening(tape *program.Tape, phrase string) time.Duration {
	from := tape.Len()
	u.playAfterQuiet(phrase)
	listening := u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening }).At
	_, last := tape.Sound(from)
	u.Run("call", "end")
	u.awaitMic(protocol.MicStandby)
	return listening.Sub(tape.Arrival(last))
}

func BenchmarkPhraseToListening(b *testing.B) {
	u := newUser(b)
	u.enrolled()
	tape := u.TapeMicrophone()
	var timings program.Timings
	for range 20 {
		timings = append(timings, u.timeToListening(tape, voice.Say(b, program.WakePhrase+".")))
	}
	timings.Require(b, "listening", 400*time.Millisecond)
}

// BenchmarkConfirmedWake says the phrase in a deeper voice at the lowest sensitivity, so that Parakeet must confirm it.
// The calls go to a test server, which leaves the recogniser to the wake word. A cold one is started anew, from a cached file.
func BenchmarkConfirmedWake(b *testing.B) {
	u, deeper := newUser(b), filepath.Join(b.TempDir(), "deeper.wav")
	desktop.Run(b, "sox", "-R", voice.Say(b, program.WakePhrase+"."), deeper, "pitch", "-450")
	u.Env = append(u.Env, "EARSHOT_MODELS="+desktop.AllModels())
	u.Set("speech.model", models.Parakeet)
	u.Set("wake.sensitivity", "0")
	u.UseProvider(openailab.GA())
	u.enrolled()
	tape := u.TapeMicrophone()

	var cold, warm, coldWork, warmWork program.Timings
	var engine program.Process
	for said := 0; len(warm) < 21; said++ {
		if said == 48 {
			b.Fatalf("only %d of %d wakes were doubted", len(cold)+len(warm), said)
		}
		if len(warm) > 0 && len(warm) == 7*len(cold) && engine.Alive() {
			u.Quit()
			desktop.Await(b, "the recogniser's end", func() bool { return !engine.Alive() })
			u.Start()
			u.AttachAgent()
			u.awaitMic(protocol.MicStandby)
		}
		loaded, before := engine.Alive(), engine.CPU()
		took := u.timeToListening(tape, deeper)
		engine = u.Process().ChildRunning(worker.Command)
		switch {
		case !loaded && engine.Alive():
			cold, coldWork = append(cold, took), append(coldWork, engine.CPU())
		case engine.CPU()-before > 50*time.Millisecond: // or else the first stage was sure this time
			warm, warmWork = append(warm, took), append(warmWork, engine.CPU()-before)
		}
	}
	// A failure prints no metrics.
	b.Logf("cold: %.0f ms, and %.0f ms of processor; warm: %.0f ms, and %.0f ms of processor; the recogniser holds %.0f MB, %.0f MB of it private",
		cold.Milliseconds(50), coldWork.Milliseconds(50), warm.Milliseconds(50), warmWork.Milliseconds(50), engine.Megabytes(), engine.PrivateMegabytes())
	cold.Report(b, "cold")
	warm.Require(b, "warm", 800*time.Millisecond)
}
