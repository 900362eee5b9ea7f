//go:build linux

// Package aloud_test listens to the real binary's local voice.
package aloud_test

import (
	"strings"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

func TestMain(m *testing.M) { desktop.Main(m, "keyring") }

// user sits away from the keyboard, and the microphone hears the speaker.
type user struct {
	*program.Program
	*program.Devices
	t       testing.TB
	speaker *program.Tape
	// from is where on the tape the speaker was last listened to.
	from int
}

func newUser(t testing.TB) *user {
	p := program.New(t)
	p.Env = append(p.Env, "EARSHOT_MODELS="+desktop.ModelsWithVoice(t))
	p.Set("language", "en")
	u := &user{Program: p, Devices: p.PlugDevices(), t: t}
	u.speaker = u.TapeSpeaker()
	return u
}

// pause lets sound pass by the sound server's clock, which stalls when the machine does.
func (u *user) pause(length time.Duration) {
	until := u.speaker.Len() + int(length*mic.Rate/time.Second)
	desktop.Await(u.t, "the speaker's tape", func() bool { return u.speaker.Len() >= until })
}

func (u *user) say(text string) {
	path := voice.Say(u.t, text)
	u.pause(700 * time.Millisecond)
	u.Play(path)
}

// listen waits until the voice has begun to speak after the first snapshot that news finds, and has ended.
// It returns all the speaker's sound since the last time.
func (u *user) listen(news func(protocol.Snapshot) bool) []int16 {
	u.t.Helper()
	narrating, silent := func(s protocol.Snapshot) bool { return s.Narrating }, func(s protocol.Snapshot) bool { return !s.Narrating }
	desktop.Await(u.t, "the voice to speak and end", func() bool { return len(u.since(news, silent, narrating, silent)) > 0 })
	u.pause(time.Second) // the tail of its sound, in which nothing counts as consent
	if len(u.since(news, silent, narrating, func(s protocol.Snapshot) bool { return s.Call.Transcribing })) > 0 {
		if strings.Contains(u.Log(), "keeps running dry") {
			u.t.Skip("the machine is too busy for echo cancellation: the speaker ran dry, and Earshot then heard itself")
		}
		u.t.Fatal("Earshot heard itself")
	}
	first, last := u.speaker.Sound(u.from)
	if first < 0 {
		u.t.Fatal("the speaker made no sound")
	}
	u.from = last + 1
	return u.speaker.From(first)[:last-first+1]
}

// since returns the history from the snapshot at which the conditions have been met, one after another.
func (u *user) since(conditions ...func(protocol.Snapshot) bool) []program.Seen {
	history := u.History()
	for _, met := range conditions {
		for len(history) > 0 && !met(history[0].Snapshot) {
			history = history[1:]
		}
	}
	return history
}

// wantSaid transcribes a sound. The recogniser is a small one, so a third of the words may be wrong.
func (u *user) wantSaid(sound []int16, want string) {
	u.t.Helper()
	heard := u.Run("transcribe", program.Sound(u.t, append(make([]int16, mic.Rate/4), sound...), mic.Rate))
	u.t.Log("the speaker said:", heard)
	if voice.WordErrors(want, heard) > len(strings.Fields(want))/3 {
		u.t.Fatalf("the speaker said %q, and not %q", heard, want)
	}
}
