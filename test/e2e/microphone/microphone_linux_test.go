// Package microphone_test checks what the real binary hears in a hold, while the user changes the system's sound.
package microphone_test

import (
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

func TestMain(m *testing.M) { desktop.Main(m) }

// user has devices of their own, and a server that shows what Earshot heard.
type user struct {
	*program.Program
	*program.Devices
	t      *testing.T
	server *voicelab.Server
	call   *voicelab.Call
}

func newUser(t *testing.T) *user {
	t.Parallel()
	p := program.New(t)
	u := &user{Program: p, Devices: p.PlugDevices(), t: t, server: p.UseProvider(openailab.GA())}
	u.Pactl("load-module", "module-stream-restore")
	u.Pactl("set-default-source", "mic")
	u.Start()
	return u
}

// play has another program play a tone on a sink, until the test ends.
func (u *user) play(sink string) {
	cmd := exec.Command("paplay", "--latency-msec=100", "-d", sink, program.Sound(u.t, voicelab.Tone(8000, 2*time.Minute), 8000))
	cmd.Env = u.Command().Env
	before := strings.Count(u.streams(), "paplay")
	desktop.Start(u.t, cmd)
	desktop.Await(u.t, "the tone", func() bool { return strings.Count(u.streams(), "paplay") > before })
}

func (u *user) streams() string { return u.Pactl("list", "sink-inputs") }

func (u *user) awaitOthersMuted(want bool) {
	u.t.Helper()
	desktop.Await(u.t, "the other program's switch", func() bool { return strings.Contains(u.streams(), "Mute: yes") == want })
}

func (u *user) press() {
	u.Forget()
	u.Do(protocol.Command{Op: protocol.OpTalkDown})
	if u.call == nil {
		u.call = u.server.Accept()
	}
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
}

func (u *user) release() { u.Do(protocol.Command{Op: protocol.OpTalkUp}) }

// awaitHearing waits for half a second of new audio at the server that is all sound, or all silence.
func (u *user) awaitHearing(sound bool) {
	u.t.Helper()
	from, stretch := len(u.call.Seen().Audio), u.server.Dialect.InputRate/2
	u.call.Await("what the microphone should hear", func(seen voicelab.Record) bool {
		if len(seen.Audio) < from+stretch {
			return false
		}
		pieces := slices.Collect(slices.Chunk(seen.Audio[len(seen.Audio)-stretch:], stretch/5))
		return !slices.ContainsFunc(pieces, func(pcm []int16) bool { return audio.Level(pcm) > 0 != sound })
	})
}

func TestAMutedMicrophoneIsNamedUntilItIsUnmuted(t *testing.T) {
	u := newUser(t)
	u.play("mouth")
	u.Pactl("set-source-mute", "mic", "1")
	u.press()
	u.AwaitNotice(notices.LiveMicMuted)
	u.Pactl("set-source-mute", "mic", "0")
	u.awaitHearing(true)
	must.Equal(t, u.Status().Notice, nil)
}

func TestAHoldThatGetsNothingSaysSo(t *testing.T) {
	u := newUser(t)
	u.press()
	u.call.Await("a second of audio", func(seen voicelab.Record) bool { return len(seen.Audio) > u.server.Dialect.InputRate })
	u.release()
	u.AwaitNotice(notices.LiveMicSilent)
}

func TestTheNextHoldUsesTheNewDefaultMicrophone(t *testing.T) {
	u := newUser(t)
	u.Pactl("load-module", "module-null-sink", "sink_name=room", "norewinds=1")
	u.Pactl("load-module", "module-remap-source", "source_name=headset", "master=room.monitor")
	u.play("room")
	u.press()
	u.awaitHearing(false)
	u.release()

	u.Pactl("set-default-source", "headset")
	u.press()
	u.awaitHearing(true)
	desktop.Await(t, "the old microphone to close", func() bool { return strings.Count(u.Pactl("list", "source-outputs"), `"Earshot"`) == 1 })
}

func TestTheSpeakerIsNotHeardInAHoldUnlessTheSettingIsOff(t *testing.T) {
	u := newUser(t)
	u.Echo(60 * time.Millisecond)
	u.play("speaker")
	u.press()
	u.awaitHearing(false)
	speaker := u.TapeSpeaker()
	u.release()
	desktop.Await(t, "the tone to come back", func() bool { return speaker.Len() > mic.FrameSamples && audio.Level(speaker.From(0)) > 0 })
	desktop.Await(t, "the guard to end", func() bool { return len(u.Process().Children()) == 0 })

	u.Set("audio.mute_others", "off")
	u.press()
	u.awaitHearing(true)
}

func TestOtherSoundComesBackWhenEarshotEndsInAHold(t *testing.T) {
	for name, end := range map[string]func(*user){
		"quit":   func(u *user) { u.Quit() },
		"killed": func(u *user) { u.Kill() },
		"killed with its guard, and started again": func(u *user) {
			must.Equal(u.t, syscall.Kill(int(u.Process().Children()[0]), syscall.SIGKILL), nil)
			u.Kill()
			u.awaitOthersMuted(true)
			u.Start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.play("speaker")
			u.press()
			u.awaitOthersMuted(true)
			end(u)
			u.awaitOthersMuted(false)
		})
	}
}
