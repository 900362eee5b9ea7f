package pipecat_test

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

// wireRate is the server's, in both directions.
const wireRate = 24000

// rig is what all contenders share.
type rig struct {
	earshot             *program.Program // its Env leads to the devices and holds the key
	devices             *program.Devices
	server              *voicelab.Server
	microphone, speaker recorder
}

func newRig(b *testing.B) *rig {
	r := &rig{earshot: program.Fresh(b)}
	r.devices, r.server = r.earshot.PlugDevices(), r.earshot.UseProvider(openailab.GA())
	r.devices.Pactl("set-default-source", "mic")
	r.microphone, r.speaker = r.record(b, "mic", longBuffer), r.record(b, "speaker.monitor", longBuffer)
	return r
}

// command runs a program in the environment that Earshot gets.
func (r *rig) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = r.earshot.Command().Env
	return cmd
}

// say starts a sound at the microphone. The sound server plays it from its own memory, so it cannot stutter.
func (r *rig) say(b *testing.B, pcm []int16) {
	r.devices.Pactl("upload-sample", program.Sound(b, pcm, mic.Rate), "said")
	r.devices.Pactl("play-sample", "said", "mouth")
}

// session is a contender in a call.
type session struct {
	*rig
	b       *testing.B
	call    *voicelab.Call
	process program.Process
	// ready is the time from the start of the process until the server had a configured session and the first audio.
	ready time.Duration
}

// during starts a contender, runs use once it is ready, and ends it.
func (r *rig) during(b *testing.B, c contender, use func(*session)) {
	r.server.T = b
	var log strings.Builder
	cmd := c.command()
	cmd.Stdout, cmd.Stderr = &log, &log
	began := time.Now()
	desktop.Start(b, cmd)
	defer func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
		if b.Failed() {
			b.Logf("it logged:\n%s", log.String())
		}
	}()
	if c.startCall != nil {
		c.startCall(b)
	}
	s := &session{rig: r, b: b, call: r.server.Accept(), process: program.Process(cmd.Process.Pid)}
	s.call.Await("the first audio", func(seen voicelab.Record) bool { return len(seen.Audio) > 0 })
	s.ready = time.Since(began)
	use(s)
}

// settle lets chimes and the backlog of the start pass.
func settle() { time.Sleep(1500 * time.Millisecond) }
