package keys_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab/openailab"
)

func typeChords(t testing.TB, count int) {
	u := withTalkKey(t, "Right Alt")
	u.Start()
	server, editor := u.UseProvider(openailab.GA()), openEditor(t)
	u.Forget()
	// The first chord shows that the key is being watched.
	u.Down(desktop.RightAlt)
	u.Await("an open microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicKey })
	u.Tap(desktop.KeyA)
	u.Up(desktop.RightAlt)
	want := "\x1ba"
	for _, letter := range u.TypeChords(desktop.RightAlt, count) {
		want += "\x1b" + string(letter)
	}
	editor.mustHave(want)
	u.Await("a closed microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicFree })
	for _, seen := range u.History() {
		must.Equal(t, seen.Call.State, protocol.CallIdle)
		must.Equal(t, seen.Draft.Text, "")
	}
	must.Equal(t, server.Attempts(), 0)
	must.Equal(t, slices.Contains(u.Notices(), notices.HoldDiscarded), false)
}

func TestChordsOpenNoCallAndReachTheEditor(t *testing.T) { typeChords(t, 20) }

// Somebody talks throughout, which is the harder case.
func BenchmarkChordsOpenNoCallAndReachTheEditor(b *testing.B) {
	talk := filepath.Join(b.TempDir(), "talk.wav")
	desktop.Run(b, "sox", voice.Say(b, "Move the retry logic into the client package and send it."), talk, "repeat", "120")
	desktop.Start(b, exec.Command("paplay", "--latency-msec=20", "-d", "mic_in", talk))
	typeChords(b, 500)
}

func (u *user) awaitWords(words string) string {
	u.t.Helper()
	return strings.ToLower(u.Await(words, func(s protocol.Snapshot) bool { return strings.Contains(strings.ToLower(s.Draft.Text), words) }).Draft.Text)
}

// latch taps twice, and again if a busy machine has stretched the taps apart.
func (u *user) latch(key desktop.Key) {
	desktop.Await(u.t, "the latch", func() bool {
		u.Tap(key, key)
		for range 10 {
			if u.Status().Call.Latched {
				return true
			}
		}
		return false
	})
	u.Await("listening", listening)
}

func TestTalkingOnOneKey(t *testing.T) {
	u := withTalkKey(t, "AltGr")
	first, wrong, last := voice.Say(t, "Remove the second button."), voice.Say(t, "Delete the database."), voice.Say(t, "Fix the login test.")
	u.Start()
	editor := openEditor(t)

	t.Log("speech begins long before the hold is known to be one")
	u.Down(desktop.RightAlt)
	u.Await("an open microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicKey })
	desktop.Speak(t, first)
	u.Up(desktop.RightAlt)
	u.awaitWords("remove the second button")

	t.Log("Escape discards a hold, and only then is kept from the editor")
	u.Set("hotkey.talk", "Caps Lock")
	u.Down(desktop.CapsLock)
	u.Await("listening", listening)
	desktop.Speak(t, wrong)
	u.Tap(desktop.Escape)
	u.AwaitNotice(notices.HoldDiscarded)
	u.Up(desktop.CapsLock)

	t.Log("a double tap latches")
	u.Set("hotkey.talk", "mouse back")
	u.latch(desktop.BackButton)
	desktop.Speak(t, last)
	u.Tap(desktop.KeyA)
	must.Equal(t, u.Status().Call.Latched, true)
	u.Tap(desktop.BackButton)
	must.Equal(t, strings.Contains(u.awaitWords("login test"), "database"), false)
	must.Equal(t, u.Status().Call.Listening, false)

	u.Set("hotkey.talk", "f13")
	u.Tap(desktop.Escape)
	editor.mustHave("a\x1b")
}
