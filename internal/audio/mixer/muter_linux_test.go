package mixer

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "keyring", "wm") }

// rememberSwitches makes PulseAudio remember each program's switch, as it does on a desktop. PipeWire always does.
var rememberSwitches = sync.OnceFunc(func() { _ = exec.Command("pactl", "load-module", "module-stream-restore").Run() })

// player is a program that plays until it is stopped. Its switch is read with pactl, and not with the code under test.
type player struct {
	t   *testing.T
	cmd *exec.Cmd
}

func play(t *testing.T, name string, flags ...string) player {
	rememberSwitches()
	p := player{t, exec.Command("pacat", slices.Concat([]string{"--client-name=" + name, "--latency-msec=200"}, flags, []string{"/dev/zero"})...)}
	desktop.Start(t, p.cmd)
	desktop.Await(t, name+" to play", func() bool { return strings.Contains(p.listing(), "Corked: no") })
	return p
}

func (p player) listing() string {
	for stream := range strings.SplitSeq(desktop.Run(p.t, "pactl", "list", "sink-inputs"), "Sink Input #") {
		if strings.Contains(stream, `application.process.id = "`+strconv.Itoa(p.cmd.Process.Pid)+`"`) {
			return stream
		}
	}
	return ""
}

func (p player) muted() bool { return strings.Contains(p.listing(), "Mute: yes") }

func (p player) await(muted bool) {
	p.t.Helper()
	desktop.Await(p.t, p.cmd.Args[1]+" muted: "+strconv.FormatBool(muted), func() bool { return p.muted() == muted })
}

func (p player) setMuted(muted bool) {
	desktop.Run(p.t, "pactl", "set-sink-input-mute", strings.Fields(p.listing())[0], strconv.FormatBool(muted))
	p.await(muted)
}

func (p player) stop() {
	must.Equal(p.t, p.cmd.Process.Kill(), nil)
	desktop.Await(p.t, "the stream to end", func() bool { return p.listing() == "" })
}

// runMuter returns a stop that waits until all is unmuted.
func runMuter(t *testing.T, recordPath string) (m *Muter, stop func()) {
	m = NewMuter(recordPath, []string{"cat"})
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { m.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return m, stop
}

func recordPath(t *testing.T) string { return filepath.Join(t.TempDir(), "earshot", "muted.json") }

func gone(path string) func() bool {
	return func() bool {
		_, err := os.Stat(path)
		return os.IsNotExist(err)
	}
}

func TestOnlyWhatOthersPlayOnTheSpeakerIsMuted(t *testing.T) {
	own, intoMicrophone, silenced := play(t, ownName), play(t, "soundboard", "-d", "mic_in"), play(t, "browser")
	music, otherTab := play(t, "music"), play(t, "browser")
	silenced.setMuted(true)
	volume := regexp.MustCompile(`Volume: .+`)
	before := volume.FindString(music.listing())
	path := recordPath(t)
	m, _ := runMuter(t, path)

	m.Set(true)
	music.await(true)
	otherTab.await(true)
	late := play(t, "video")
	late.await(true)
	must.Equal(t, []bool{own.muted(), intoMicrophone.muted()}, []bool{false, false})

	m.Set(false)
	desktop.Await(t, "the record to go", gone(path))
	for _, p := range []player{music, otherTab, late} {
		p.await(false)
	}
	must.Equal(t, silenced.muted(), true)
	must.Equal(t, volume.FindString(music.listing()), before)
}

func TestAStreamThatInheritedTheMuteIsUnmuted(t *testing.T) {
	first := play(t, "jukebox", "--property=media.role=music")
	m, stop := runMuter(t, recordPath(t))
	m.Set(true)
	first.await(true)
	first.stop()
	second := play(t, "radio", "--property=media.role=music")
	second.await(true)
	stop()
	second.await(false)
}

func TestAProgramThatStoppedDuringTheHoldPlaysAloudNextTime(t *testing.T) {
	first := play(t, "podcast")
	m, stop := runMuter(t, recordPath(t))
	m.Set(true)
	first.await(true)
	first.stop()
	stop()
	must.Equal(t, play(t, "podcast").muted(), false)
}

func TestTheUserCanOverruleTheMute(t *testing.T) {
	meeting := play(t, "meeting")
	m, _ := runMuter(t, recordPath(t))
	m.Set(true)
	meeting.await(true)
	meeting.setMuted(false)
	play(t, "proof of another scan").await(true)
	must.Equal(t, meeting.muted(), false)
}

func TestNothingIsMutedThatCannotBeRecorded(t *testing.T) {
	song := play(t, "song")
	m := NewMuter(filepath.Join(os.DevNull, "muted.json"), []string{"cat"})
	m.Set(true)
	if m.keepMuted(t.Context()) == nil {
		t.Error("no error")
	}
	must.Equal(t, song.muted(), false)
}

func TestARecordIsKeptUntilTheServerAnswers(t *testing.T) {
	game, path := play(t, "game"), recordPath(t)
	game.setMuted(true)
	must.Equal(t, (&record{Owners: []string{"application.name=game"}}).save(path), nil)
	t.Run("no server", func(t *testing.T) {
		t.Setenv("PULSE_SERVER", "unix:"+path+".socket")
		if restore(path) == nil {
			t.Error("no error")
		}
	})
	runMuter(t, path)
	game.await(false)
	desktop.Await(t, "the record to go", gone(path))
}

func TestADamagedRecordUnmutesNothing(t *testing.T) {
	film, path := play(t, "film"), filepath.Join(t.TempDir(), "muted.json")
	film.setMuted(true)
	for _, content := range []string{"", "null", `{"owners":["application.name=film"`, `{"owners":7}`, `{"owners":["", "=", "film"]}`, "\xff\xfe"} {
		must.Equal(t, os.WriteFile(path, []byte(content), 0o600), nil)
		must.Equal(t, restore(path), nil)
		must.Equal(t, film.muted(), true)
	}
}

func TestAMicrophoneAtNoVolumeCountsAsMuted(t *testing.T) {
	for _, step := range []struct {
		command, value string
		want           bool
	}{{"set-source-mute", "1", true}, {"set-source-mute", "0", false}, {"set-source-volume", "0", true}, {"set-source-volume", "100%", false}} {
		desktop.Run(t, "pactl", step.command, "mic", step.value)
		desktop.Await(t, step.command+" "+step.value, func() bool {
			muted, err := InputMuted("mic")
			return err == nil && muted == step.want
		})
	}
}

func TestAServerThatHangsUpIsAnError(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "s")
	listener, err := net.Listen("unix", socket)
	must.Equal(t, err, nil)
	defer listener.Close()
	go func() {
		conn, err := listener.Accept()
		if err == nil {
			_ = conn.SetReadDeadline(time.Now().Add(desktop.Patience))
			_, _ = conn.Read(make([]byte, 1024))
			_ = conn.Close()
		}
	}()
	t.Setenv("PULSE_SERVER", socket)
	if _, err := InputMuted("mic"); err == nil {
		t.Error("no error")
	}
}
