// Package talker plays someone who talks to the real binary, with a talk key, a microphone and a synthetic voice.
package talker

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

// User is someone at the desktop.
type User struct {
	*program.Program
	// Talk presses or releases the talk key, and Play speaks a sound file.
	Talk func(down bool)
	Play func(path string)

	t testing.TB
}

// AtKeyboard has the default settings, and so the desktop's one keyboard and default microphone. Call Start next.
func AtKeyboard(t testing.TB) *User {
	return &User{
		Program: program.Fresh(t), t: t,
		Talk: func(down bool) {
			desktop.Run(t, "xdotool", map[bool]string{true: "keydown", false: "keyup"}[down], "--delay", "0", "ctrl+alt+space")
		},
		Play: func(path string) { desktop.Speak(t, path) },
	}
}

// Apart has devices of its own, and presses the talk key through the socket. Call Start next.
func Apart(t testing.TB) (*User, *program.Devices) {
	u := &User{Program: program.New(t), t: t}
	devices := u.PlugDevices()
	u.Talk = func(down bool) {
		u.Do(protocol.Command{Op: map[bool]protocol.Op{true: protocol.OpTalkDown, false: protocol.OpTalkUp}[down]})
	}
	u.Play = devices.Play
	return u, devices
}

// Hold speaks from the first frame to key-up, and waits until the turn has been judged.
func (u *User) Hold(path string) protocol.Snapshot {
	u.t.Helper()
	u.Forget()
	u.Talk(true)
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	u.Play(path)
	u.Talk(false)
	return u.Settled()
}

// Say is a Hold of English text.
func (u *User) Say(text string) protocol.Snapshot {
	u.t.Helper()
	return u.Hold(voice.Say(u.t, text))
}

// Settled waits until nothing is being heard or sent.
func (u *User) Settled() protocol.Snapshot {
	u.t.Helper()
	return u.Await("the turn to settle", func(s protocol.Snapshot) bool {
		return !s.Call.Listening && !s.Call.Transcribing && s.Send.State != protocol.SendCountdown && s.Send.State != protocol.SendDelivering
	}).Snapshot
}

// SameWords ignores what a recogniser is free to choose: case and punctuation.
func SameWords(t testing.TB, got, want string) {
	t.Helper()
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	must.Equal(t, words(got), words(want))
}

// AsAfterMakeRun is the environment of a computer with Parakeet and the engine's library, and no whisper.cpp.
func AsAfterMakeRun(t testing.TB) []string {
	if found, _ := filepath.Glob(filepath.Join(desktop.AllModels(), "parakeet*.gguf")); found == nil {
		t.Skip("Parakeet could not be installed")
	}
	tools := t.TempDir()
	must.Equal(t, os.Symlink(filepath.Join(desktop.Tools(), "engine"), filepath.Join(tools, "engine")), nil)
	return []string{"EARSHOT_TOOLS=" + tools, "EARSHOT_MODELS=" + desktop.AllModels()}
}
