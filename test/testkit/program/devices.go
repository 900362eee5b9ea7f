package program

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/test/testkit/desktop"
)

// Devices are a sound server that only one Program uses, with a virtual microphone and speaker.
type Devices struct {
	t          testing.TB
	server     string
	microphone string // its module's id
}

// PlugDevices starts the sound server. It must come before Start.
func (p *Program) PlugDevices() *Devices {
	p.t.Helper()
	socket := filepath.Join(p.Folder, "pulse.sock")
	d := &Devices{t: p.t, server: "unix:" + socket}
	pulse := exec.Command("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no",
		"-L", "module-null-sink sink_name=speaker rate=48000 channels=1 norewinds=1",
		"-L", "module-null-sink sink_name=mouth rate=48000 channels=1 norewinds=1",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	pulse.Env = []string{"HOME=" + p.Folder, "XDG_RUNTIME_DIR=" + p.Folder}
	desktop.Start(p.t, pulse)
	desktop.Await(p.t, "the sound server", func() bool { return exec.Command("pactl", "-s", d.server, "set-default-sink", "speaker").Run() == nil })
	d.Plug("mic")
	p.Env = append(p.Env, "PULSE_SERVER="+d.server)
	return d
}

// Pactl runs pactl on this server.
func (d *Devices) Pactl(args ...string) string {
	d.t.Helper()
	return desktop.Run(d.t, "pactl", append([]string{"-s", d.server}, args...)...)
}

// Unplug takes the microphone away.
func (d *Devices) Unplug() { d.Pactl("unload-module", d.microphone) }

// Plug adds a microphone of that name.
func (d *Devices) Plug(name string) {
	d.microphone = d.Pactl("load-module", "module-remap-source", "source_name="+name, "master=mouth.monitor")
}

// Play speaks a sound file into the microphone, and returns when all of it has been heard.
func (d *Devices) Play(path string) {
	d.t.Helper()
	desktop.Run(d.t, "paplay", "-s", d.server, desktop.SpeechBuffer, "-d", "mouth", path)
}

// Sound writes samples to a WAV file, for Play.
func Sound(t testing.TB, pcm []int16, rate int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sound.wav")
	sox := exec.Command("sox", "-D", "-t", "s16", "-c", "1", "-r", strconv.Itoa(rate), "-", path)
	sox.Stdin = bytes.NewReader(audio.AppendBytes(nil, pcm))
	if out, err := sox.CombinedOutput(); err != nil {
		t.Fatalf("sox: %v\n%s", err, out)
	}
	return path
}

// Echo makes the microphone hear the speaker, about that much later, until stop.
func (d *Devices) Echo(delay time.Duration) (stop func()) {
	module := d.Pactl("load-module", "module-loopback", "source=speaker.monitor", "sink=mouth", "adjust_time=0",
		"latency_msec="+strconv.FormatInt(delay.Milliseconds(), 10))
	return sync.OnceFunc(func() { d.Pactl("unload-module", module) })
}
