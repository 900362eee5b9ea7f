package dictation_test

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// Sleep is the whole machine's, so this runs before the parallel tests.
func TestTheFirstPressAfterResumeWorksWithAMicrophoneThatChangedItsRate(t *testing.T) {
	logind, press := desktop.StartLogind(t), desktop.Keyboard(t)
	u := &user{Program: program.New(t), t: t, talk: func(down bool) { press(down) }}
	devices := u.PlugDevices()
	u.play = devices.Play
	u.Env = append(u.Env, "XDG_SESSION_ID="+desktop.LoginSession)
	u.Set("hotkey.talk", desktop.FunctionKey)
	u.Start()
	leaveInMidHold := func(leave func(bool)) {
		u.holdUntilConnected()
		leave(true)
		u.Await("a free microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicFree && s.Call.State == protocol.CallIdle })
		u.talk(false)
	}
	leaveInMidHold(logind.SetLocked)
	logind.SetLocked(false)
	leaveInMidHold(logind.SetAsleep)

	// A headset that changes its profile comes back under the same name, with another rate.
	devices.Unplug()
	devices.Pactl("load-module", "module-remap-source", "source_name=mic", "master=mouth.monitor", "rate=22050")
	must.Contain(t, devices.Pactl("list", "short", "sources"), "22050Hz")
	logind.SetAsleep(false)
	sameWords(t, u.say("Remove the second button.").Draft.Text, "remove the second button")
}
