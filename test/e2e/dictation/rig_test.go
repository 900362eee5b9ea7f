// Package dictation_test talks to the real binary with real keys, a synthetic voice and the real recogniser.
package dictation_test

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

func TestMain(m *testing.M) { desktop.Main(m) }

// user is someone at the desktop, with a talk key and a microphone.
type user struct {
	*program.Program
	t    testing.TB
	talk func(down bool)
	play func(path string)
}

// atKeyboard has the default settings, and so the desktop's one keyboard and default microphone.
func atKeyboard(t testing.TB) *user {
	u := &user{Program: program.Fresh(t), t: t}
	u.talk = func(down bool) {
		desktop.Run(t, "xdotool", map[bool]string{true: "keydown", false: "keyup"}[down], "--delay", "0", "ctrl+alt+space")
	}
	u.play = func(path string) { desktop.Speak(t, path) }
	u.Start()
	return u
}

// apart has devices of its own, and presses the talk key through the socket.
func apart(t testing.TB, env ...string) (*user, *program.Devices) {
	u := &user{Program: program.New(t), t: t}
	u.Env = append(u.Env, env...)
	devices := u.PlugDevices()
	u.talk = func(down bool) {
		u.Do(protocol.Command{Op: map[bool]protocol.Op{true: protocol.OpTalkDown, false: protocol.OpTalkUp}[down]})
	}
	u.play = devices.Play
	u.Start()
	return u, devices
}

// hold speaks from the first frame to key-up, and waits until the turn has been judged.
func (u *user) hold(path string) protocol.Snapshot {
	u.t.Helper()
	u.Forget()
	u.talk(true)
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	u.play(path)
	u.talk(false)
	return u.settled()
}

func (u *user) say(text string) protocol.Snapshot {
	u.t.Helper()
	return u.hold(voice.Say(u.t, text))
}

func (u *user) settled() protocol.Snapshot {
	u.t.Helper()
	return u.Await("the turn to settle", func(s protocol.Snapshot) bool {
		return !s.Call.Listening && !s.Call.Transcribing && s.Send.State != protocol.SendCountdown && s.Send.State != protocol.SendDelivering
	}).Snapshot
}

// withPause is two phrases in one recording.
func withPause(t testing.TB, first, seconds, second string) string {
	folder := t.TempDir()
	desktop.Run(t, "sox", voice.Say(t, first), folder+"/first.wav", "pad", "0", seconds)
	desktop.Run(t, "sox", folder+"/first.wav", voice.Say(t, second), folder+"/both.wav")
	return folder + "/both.wav"
}

// sameWords ignores what a recogniser is free to choose: case and punctuation.
func sameWords(t testing.TB, got, want string) {
	t.Helper()
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	must.Equal(t, words(got), words(want))
}

func overlayWindow() string {
	id, _ := exec.Command("xdotool", "search", "--onlyvisible", "--name", "^Earshot$").Output()
	return strings.TrimSpace(string(id))
}
