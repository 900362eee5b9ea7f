// Package dictation_test talks to the real binary with real keys, a synthetic voice and the real recogniser.
package dictation_test

import (
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
	"earshot/test/testkit/voice"
)

func TestMain(m *testing.M) { desktop.Main(m) }

func atKeyboard(t testing.TB) *talker.User {
	u := talker.AtKeyboard(t)
	u.Start()
	return u
}

func apart(t testing.TB, env ...string) (*talker.User, *program.Devices) {
	u, devices := talker.Apart(t)
	u.Env = append(u.Env, env...)
	u.Start()
	return u, devices
}

// withPause is two phrases in one recording.
func withPause(t testing.TB, first, seconds, second string) string {
	folder := t.TempDir()
	desktop.Run(t, "sox", voice.Say(t, first), folder+"/first.wav", "pad", "0", seconds)
	desktop.Run(t, "sox", folder+"/first.wav", voice.Say(t, second), folder+"/both.wav")
	return folder + "/both.wav"
}

func overlayWindow(t testing.TB) string {
	return strings.Join(desktop.Windows(t, "--onlyvisible", "--name", "^Earshot$"), " ")
}
