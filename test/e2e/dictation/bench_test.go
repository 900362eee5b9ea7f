package dictation_test

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
	"earshot/test/testkit/voice"
)

func hangUp(u *talker.User) {
	u.Run("call", "end")
	u.Await("a free microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicFree && s.Call.State == protocol.CallIdle })
}

// Each press finds the microphone closed. "Listening" is shown only once a frame has arrived.
func BenchmarkKeyDownToFirstFrame(b *testing.B) { benchKeyDown(b, 60, 0) }

func benchKeyDown(b *testing.B, presses int, pause time.Duration) {
	u, key := atKeyboard(b), desktop.Keyboard(b)
	u.Set("hotkey.talk", desktop.FunctionKey)
	var timings program.Timings
	for range presses {
		time.Sleep(pause)
		pressed := key(true)
		timings = append(timings, u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening }).At.Sub(pressed))
		time.Sleep(300 * time.Millisecond)
		key(false)
		hangUp(u)
	}
	timings.Require(b, "first-frame", 80*time.Millisecond)
}

// The tray has given its memory back before each press.
func BenchmarkKeyDownAfterRest(b *testing.B) { benchKeyDown(b, 5, 22*time.Second) }

func BenchmarkIdle(b *testing.B) {
	u, minute := atKeyboard(b), func() { time.Sleep(time.Minute) }
	u.AttachAgent()
	u.ReportCost(b, "fresh", program.IdleTarget, minute)

	u.Say("Create a file about purple elephants.")
	u.Say("Send it.")
	u.AwaitNotice(notices.AgentDone)
	hangUp(u)
	desktop.Await(b, "the overlay to hide", func() bool { return overlayWindow(b) == "" })
	u.ReportCost(b, "used", program.IdleTarget, minute)
	b.ReportMetric(u.Process().Children()[0].Megabytes(), "recogniser-MB")
}

func BenchmarkFaultToNotice(b *testing.B) {
	u, faults := withFaults(b)
	u.Run("draft", "set", "Fix the parser.")
	for _, f := range faults {
		var timings program.Timings
		for range 5 {
			holdUntilConnected(u)
			struck := time.Now()
			f.strike()
			timings = append(timings, u.AwaitNotice(f.code).At.Sub(struck))
			u.Talk(false)
			u.Settled()
			f.mend()
		}
		timings.Require(b, f.name, 2*time.Second)
	}
}

// The key comes up at the last sample of "Send it.", and the time runs until the agent has acknowledged the draft.
func BenchmarkSendItToSent(b *testing.B) {
	u, _ := apart(b, talker.AsAfterMakeRun(b)...)
	u.AttachAgent()
	u.Say("Create a file about purple elephants.") // which loads the model
	var timings program.Timings
	for range 20 {
		u.Run("draft", "set", "Fix the parser.")
		time.Sleep(2 * time.Second) // it is read
		u.Forget()
		u.Talk(true)
		u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
		u.Play(voice.Say(b, "Send it."))
		keyUp := time.Now()
		u.Talk(false)
		timings = append(timings, u.AwaitNotice(notices.Sent).At.Sub(keyUp))
	}
	engine := u.Process().ChildRunning(worker.Command)
	b.Logf("the recogniser holds %.0f MB, %.0f MB of it private", engine.Megabytes(), engine.PrivateMegabytes()) // a failure prints no metrics
	timings.Require(b, "sent", 700*time.Millisecond)
}
