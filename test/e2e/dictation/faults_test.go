package dictation_test

import (
	"os"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/talker"
)

// fault breaks something while the talk key is down, and mends it.
type fault struct {
	name         string
	code         notices.Code
	strike, mend func()
}

// withFaults starts a tray with an agent and a warm recogniser.
func withFaults(t testing.TB) (*talker.User, []fault) {
	u, devices := apart(t)
	agent := u.AttachAgent()
	return u, []fault{
		{"recogniser", notices.RecogniserFailed, func() {
			recogniser, _ := os.FindProcess(int(u.Child("whisper-server")))
			must.Equal(t, recogniser.Kill(), nil)
		}, func() {}},
		{"microphone", notices.LiveMicLost, devices.Unplug, func() { devices.Plug("mic") }},
		{"agent", notices.AgentGone, func() { agent.Kill() }, func() {
			dead := u.Now().Session.ID
			agent = u.AttachAgent()
			u.Run("draft", "take", dead)
		}},
	}
}

func holdUntilConnected(u *talker.User) {
	u.Talk(true)
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
	u.Forget()
}

func TestAFaultKeepsTheDraftAndTheNextPressWorks(t *testing.T) {
	t.Parallel()
	u, faults := withFaults(t)
	u.Run("draft", "set", "Fix the parser.")
	want := "Fix the parser."
	for _, f := range faults {
		holdUntilConnected(u)
		f.strike()
		talker.SameWords(t, u.AwaitNotice(f.code).Draft.Text, want)
		u.Talk(false)
		u.Settled()
		f.mend()
		want += " Remove the second button."
		talker.SameWords(t, u.Say("Remove the second button.").Draft.Text, want)
	}
	u.Say("Send it.")
	u.AwaitNotice(notices.AgentDone)

	recogniser := u.Child("whisper-server")
	u.Kill()
	desktop.Await(t, "the recogniser to end with the tray", func() bool { return !recogniser.Alive() })
}
