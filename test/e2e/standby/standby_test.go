// Package standby_test wakes the real binary with a synthetic voice.
package standby_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab/openailab"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "3") // these tests mostly wait for audio
	desktop.Main(m)
}

const oneBreath = program.WakePhrase + ", remove the second button."

type user struct {
	*program.Program
	*program.Devices
	t testing.TB
}

func newUser(t testing.TB) user {
	p := program.New(t)
	return user{p, p.PlugDevices(), t}
}

func (u user) awaitMic(state protocol.MicState) protocol.Snapshot {
	u.t.Helper()
	return u.Await("the microphone to be "+string(state), func(s protocol.Snapshot) bool {
		return s.Mic == state && (state == protocol.MicCall || s.Call.State == protocol.CallIdle)
	}).Snapshot
}

func (u user) playAfterQuiet(path string) {
	u.t.Helper()
	padded := u.t.TempDir() + "/said.wav"
	desktop.Run(u.t, "sox", path, padded, "pad", "0.7", "0")
	u.Play(padded)
}

func (u user) say(text string) { u.playAfterQuiet(voice.Say(u.t, text)) }

func (u user) awaitWords(want string) string {
	u.t.Helper()
	draft := u.Await("a draft", func(s protocol.Snapshot) bool { return s.Draft.Text != "" }).Draft.Text
	must.Equal(u.t, strings.Trim(strings.ToLower(draft), " .,"), want)
	return draft
}

// countOpenings counts how often the microphone goes from no stream to one, from now on.
func (u user) countOpenings() (count func() int) {
	events, err := os.Create(filepath.Join(u.t.TempDir(), "events"))
	must.Equal(u.t, err, nil)
	defer events.Close()
	pactl := exec.Command("pactl", "subscribe")
	pactl.Env, pactl.Stdout = append(u.Command().Env, "LC_ALL=C"), events
	desktop.Start(u.t, pactl)
	return func() (openings int) {
		text, _ := os.ReadFile(events.Name())
		streams := 0
		for event := range strings.Lines(string(text)) {
			switch {
			case strings.Contains(event, "'remove' on source-output"):
				streams--
			case strings.Contains(event, "'new' on source-output"):
				if streams == 0 {
					openings++
				}
				streams++
			}
		}
		return openings
	}
}

func TestEnrolWakeDraftSendAndStandByAgain(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Start()
	_, code := u.Try("config", "set", "wake.enabled", "on")
	must.Equal(t, code, notices.WakeNotEnrolled)

	takes := u.WakeTakes()
	enrol := u.Command("wake", "enroll", "--phrase", program.WakePhrase)
	desktop.Start(t, enrol)
	u.Await("the guide", func(s protocol.Snapshot) bool { return s.Enrolment != nil })
	desktop.Await(t, "five good takes", func() bool {
		guide := u.Now().Enrolment
		if guide != nil && guide.Done < len(takes) {
			u.playAfterQuiet(takes[guide.Done])
		}
		return guide == nil
	})
	must.Equal(t, enrol.Wait(), nil)
	must.Equal(t, u.awaitMic(protocol.MicFree).Wake, false)

	u.Run("wake", "on")
	openings := u.countOpenings()
	u.Forget()
	u.say(oneBreath)
	for _, seen := range u.History() {
		must.Equal(t, seen.Mic, protocol.MicFree) // there is no session
	}

	agent := u.AttachAgent()
	u.awaitMic(protocol.MicStandby)
	u.say(oneBreath)
	draft := u.awaitWords("remove the second button")
	u.say("Send it.")
	u.AwaitNotice(notices.AgentDone)
	must.Equal(t, agent.Prompts(), []string{draft})
	u.say("Stop listening.")
	u.awaitMic(protocol.MicStandby)

	request := voice.Say(t, "Create a file about purple elephants")
	u.Do(protocol.Command{Op: protocol.OpTalkDown})
	u.Play(request)
	u.Do(protocol.Command{Op: protocol.OpTalkUp})
	u.awaitWords("create a file about purple elephants")
	u.awaitMic(protocol.MicStandby)
	must.Equal(t, openings(), 1)

	u.Run("wake", "off")
	u.awaitMic(protocol.MicFree)
}

// enrolled is in standby, with an agent.
func (u user) enrolled() {
	u.Run(append([]string{"wake", "enroll"}, u.WakeTakes()...)...)
	u.Run("wake", "on")
	u.Start()
	u.AttachAgent()
	u.awaitMic(protocol.MicStandby)
}

func TestStandbyOpensNoConnectionAndAnIdleWakeHangsUp(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	server := u.UseProvider(openailab.GA())
	u.enrolled()
	u.Play(voice.Read(t)[1].Path)
	must.Equal(t, server.Attempts(), 0)
	sockets, _ := exec.Command("ss", "-Hpatu").Output()
	must.Equal(t, bytes.Contains(sockets, []byte("pid="+strconv.Itoa(int(u.Process()))+",")), false)

	u.say(program.WakePhrase + ".")
	heard := server.Accept().AwaitEnd()
	must.Equal(t, heard.Turns, 0) // neither the phrase nor the speech before it left
	u.AwaitNotice(notices.CallIdleEnded)
	u.awaitMic(protocol.MicStandby)
}

func TestStandbyStopsOnLockAndFollowsItsMicrophone(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	logind := desktop.StartLogind(t)
	u.Env = append(u.Env, "XDG_SESSION_ID="+desktop.LoginSession)
	u.enrolled()

	logind.SetLocked(true)
	u.awaitMic(protocol.MicFree)
	logind.SetLocked(false)
	u.awaitMic(protocol.MicStandby)

	u.Unplug()
	u.AwaitNotice(notices.LiveMicLost)
	u.awaitMic(protocol.MicFree)
	u.Plug("bluez_input.00_11_22_33_44_55")
	u.awaitMic(protocol.MicStandby)
	u.AwaitNotice(notices.WakeBluetooth)
}

func TestStandbyHearsTheNewDefaultMicrophone(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	server := u.UseProvider(openailab.GA())
	u.Pactl("load-module", "module-null-sink", "sink_name=attic", "norewinds=1")
	u.Pactl("load-module", "module-remap-source", "source_name=far", "master=attic.monitor")
	u.Pactl("set-default-source", "far")
	u.enrolled()

	u.Pactl("set-default-source", "mic")
	desktop.Await(t, "the wake word to be heard", func() bool {
		u.say(program.WakePhrase + ".")
		return server.Attempts() > 0
	})
}

// Sleep is the whole machine's, so this runs before the parallel tests.
func TestSleepEndsACall(t *testing.T) {
	logind := desktop.StartLogind(t)
	u := newUser(t)
	u.UseProvider(openailab.GA())
	u.Start()
	for range 2 {
		u.Run("call", "start")
		u.Await("the call", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
		logind.SetAsleep(true)
		must.Equal(t, u.awaitMic(protocol.MicFree).Notice.Code, notices.DesktopLocked)
		logind.SetAsleep(false)
	}
}
