package program

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/testkit/desktop"
)

// Devices are a virtual microphone and speaker that only one Program uses.
type Devices struct {
	// Mouth is the sink whose sound the microphone hears. Speaker is the sink that Earshot plays to.
	Mouth, Speaker string

	p          *Program
	microphone string
	module     string
}

// PlugDevices makes a microphone and a speaker, and selects them in the settings.
func (p *Program) PlugDevices() *Devices {
	p.t.Helper()
	name := filepath.Base(p.Folder)
	d := &Devices{p: p, Mouth: name + "_mouth", Speaker: name + "_speaker", microphone: name + "_mic"}
	for _, sink := range []string{d.Mouth, d.Speaker} {
		d.load("module-null-sink", "sink_name="+sink, "rate=48000", "channels=1", "norewinds=1")
	}
	d.Replug()
	p.Set("audio.input", d.microphone)
	p.Set("audio.output", d.Speaker)
	return d
}

func (d *Devices) load(module ...string) string {
	d.p.t.Helper()
	id := desktop.Run(d.p.t, "pactl", append([]string{"load-module"}, module...)...)
	d.p.t.Cleanup(func() { _ = exec.Command("pactl", "unload-module", id).Run() })
	return id
}

// Unplug takes the microphone away.
func (d *Devices) Unplug() { desktop.Run(d.p.t, "pactl", "unload-module", d.module) }

// Replug brings it back.
func (d *Devices) Replug() {
	d.module = d.load("module-remap-source", "source_name="+d.microphone, "master="+d.Mouth+".monitor")
}

// Play speaks a sound file into the microphone, and returns when all of it has been heard.
func (d *Devices) Play(path string) {
	d.p.t.Helper()
	desktop.Run(d.p.t, "paplay", "--latency-msec=40", "-d", d.Mouth, path)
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

// Echo makes the microphone hear the speaker, about that much later.
func (d *Devices) Echo(delay time.Duration) {
	d.load("module-loopback", "source="+d.Speaker+".monitor", "sink="+d.Mouth, "adjust_time=0",
		"latency_msec="+strconv.FormatInt(delay.Milliseconds(), 10))
}
