// These tests run the real program's wake commands on files.
package wakecommands_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring", "wm") }

func TestFileCommands(t *testing.T) {
	t.Parallel()
	earshot, spoken := program.Fresh(t), voice.Say(t, "Hey Earshot")
	earshot.Env = append(earshot.Env, "EARSHOT_MODELS="+filepath.Join(earshot.Folder, "models"))
	recording := func(name, effects string) string {
		path := filepath.Join(earshot.Folder, name)
		desktop.Run(t, "sox", append([]string{"-D", spoken, path}, strings.Fields(effects)...)...)
		return path
	}
	refused := func(want notices.Code, args ...string) string {
		t.Helper()
		message, code := earshot.Try(args...)
		must.Equal(t, code, want)
		return message
	}
	enroll := []string{"wake", "enroll", "--phrase", "Hey Earshot"}
	for _, speed := range []string{"0.9", "0.95", "1", "1.05", "1.1"} {
		enroll = append(enroll, recording("take "+speed+".wav", "speed "+speed+" pad 0.3 0.3"))
	}
	flac, other := recording("你好.flac", "rate 44100 channels 2"), voice.Say(t, "add a test for the parser")

	refused(notices.ModelWakeMissing, "wake", "on")
	earshot.Run("models", "get", "wake", "--from", filepath.Join(desktop.Tools(), "wake"))
	refused(notices.WakeNotEnrolled, "wake", "on")
	refused(notices.WakeNotEnrolled, "wake", "scan", flac)
	refused(notices.NotRunning, "wake", "enroll")
	must.Contain(t, refused(notices.WakeTakeSilent, append(slices.Clone(enroll), recording("hush.wav", "vol 0"))...), "hush.wav")

	earshot.Run(enroll...)
	for _, state := range []string{"on", "off"} {
		earshot.Run("wake", state)
		must.Equal(t, earshot.Run("config", "get", "wake.enabled"), state)
	}

	fields := strings.Split(earshot.Run("wake", "scan", other, flac, other), "\t")
	must.Equal(t, len(fields), 3)
	must.Equal(t, fields[0], flac)
	end, err := time.ParseDuration(fields[1] + "s")
	must.Code(t, err, "")
	must.Near(t, end, time.Duration(len(voice.Samples(t, spoken, 8000)))*time.Second/8000, 60*time.Millisecond)

	out, err := earshot.Command("wake", "scan", "commands_linux_test.go", flac).CombinedOutput()
	must.Contain(t, fmt.Sprint(err), "exit status 1")
	must.Contain(t, string(out), string(notices.WakeFileInvalid))
	must.Contain(t, string(out), flac+"\t")
}

func TestOtherPeoplesVoices(t *testing.T) {
	t.Parallel()
	paths := func(folder string) (all []string) {
		for _, recording := range voice.Corpus(t, folder, 25) {
			all = append(all, recording.Path)
		}
		return all
	}
	phrase, other := paths("smart-mirror"), paths("view-glass")
	earshot := program.Fresh(t)
	earshot.Run(append([]string{"wake", "enroll"}, phrase[:5]...)...)
	wakes := func(files []string) int {
		return strings.Count(earshot.Run(append([]string{"wake", "scan"}, files...)...), ".flac\t")
	}
	usual := wakes(phrase[5:])
	if usual < 18 || usual > 20 {
		t.Errorf("20 other recordings woke it %d times", usual)
	}
	must.Equal(t, wakes(other), 0)
	earshot.Set("wake.sensitivity", "0")
	if strict := wakes(phrase[5:]); strict >= usual {
		t.Errorf("%d wakes at the lowest sensitivity, and %d at the usual one", strict, usual)
	}
}
