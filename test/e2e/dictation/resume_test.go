package dictation_test

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/talker"
)

// Sleep is the whole machine's, so this runs before the parallel tests.
func TestTheFirstPressAfterResumeWorksWithAMicrophoneThatChangedItsRate(t *testing.T) {
	logind, press := desktop.StartLogind(t), desktop.Keyboard(t)
	u, devices := talker.Apart(t)
	u.Talk = func(down bool) { press(down) }
	u.Env = append(u.Env, "XDG_SESSION_ID="+desktop.LoginSession)
	u.Set("hotkey.talk", desktop.FunctionKey)
	u.Start()
	leaveInMidHold := func(leave func(bool)) {
		holdUntilConnected(u)
		leave(true)
		u.Await("a free microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicFree && s.Call.State == protocol.CallIdle })
		u.Talk(false)
	}
	leaveInMidHold(logind.SetLocked)
	logind.SetLocked(false)
	leaveInMidHold(logind.SetAsleep)

	// A headset that changes its profile comes back under the same name, with another rate.
	devices.Unplug()
	devices.Pactl("load-module", "module-remap-source", "source_name=mic", "master=mouth.monitor", "rate=22050")
	must.Contain(t, devices.Pactl("list", "short", "sources"), "22050Hz")
	logind.SetAsleep(false)
	talker.SameWords(t, u.Say("Remove the second button.").Draft.Text, "remove the second button")
}
