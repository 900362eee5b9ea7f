//go:build linux && cgo

package device

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gen2brain/malgo"

	"earshot/internal/audio"
	"earshot/internal/audio/playback"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "keyring", "wm") }

func acquire(t testing.TB, m *mic.Microphone, deviceName string) *mic.Lease {
	t.Helper()
	lease, err := m.Acquire(t.Context(), protocol.MicCall, deviceName)
	if err != nil {
		t.Fatal(err)
	}
	if _, open := <-lease.Frames(); !open {
		t.Fatal(lease.Err())
	}
	return lease
}

func release(t testing.TB, lease *mic.Lease) {
	t.Helper()
	if err := lease.Release(); err != nil {
		t.Fatal(err)
	}
}

func openPlayer(t testing.TB, deviceName string, rate int) *playback.Player {
	t.Helper()
	p, err := playback.Open(OpenOutput, deviceName, rate, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func awaitCode(t *testing.T, code notices.Code, cause func() error) {
	t.Helper()
	desktop.Await(t, string(code), func() bool { return cause() != nil })
	if notices.CodeOf(cause()) != code {
		t.Errorf("got %v, want %s", cause(), code)
	}
}

// recorder keeps the sound of a source, without its silence.
type recorder struct {
	mu          sync.Mutex
	transfers   int
	sound       []int16
	first, last time.Time
}

func record(t testing.TB, source string) *recorder {
	r := &recorder{}
	stream, err := OpenInput(source, mic.Rate, func(pcm []int16) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.transfers++
		before := len(r.sound)
		r.sound = append(r.sound, slices.DeleteFunc(slices.Clone(pcm), func(sample int16) bool { return sample == 0 })...)
		if len(r.sound) > before {
			r.last = time.Now()
			if before == 0 {
				r.first = r.last
			}
		}
	}, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { stream.Close() })
	r.skip(t, 3)
	return r
}

// skip waits until that many more pieces have been captured.
func (r *recorder) skip(t testing.TB, transfers int) {
	count := func() int {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.transfers
	}
	target := count() + transfers
	desktop.Await(t, "capture", func() bool { return count() >= target })
}

func (r *recorder) take() (sound []int16, first, last time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	sound, r.sound = r.sound, nil
	return sound, r.first, r.last
}

// alike allows for PipeWire, which rounds on its way through floating point.
func alike(a, b []int16) bool {
	return slices.EqualFunc(a, b, func(x, y int16) bool { return x-y <= 1 && y-x <= 1 })
}

// hiss has no zero sample.
func hiss(samples int) []int16 {
	random, pcm := rand.New(rand.NewPCG(1, 2)), make([]int16, samples)
	for i := range pcm {
		pcm[i] = int16(1000 + random.IntN(8000))
	}
	return pcm
}

func TestASoundReachesTheSpeakerWholeAndNothingStaysOpen(t *testing.T) {
	t.Run("play", func(t *testing.T) {
		speaker, pcm := record(t, "speaker.monitor"), hiss(mic.Rate/2)
		if err := playback.Once(t.Context(), OpenOutput, "", mic.Rate, pcm); err != nil {
			t.Fatal(err)
		}
		var sound []int16
		desktop.Await(t, "the end of the sound", func() bool {
			speaker.skip(t, 10)
			more, _, _ := speaker.take()
			sound = append(sound, more...)
			return len(more) == 0
		})
		if !alike(sound, pcm) {
			t.Errorf("heard %d samples, and not the %d played", len(sound), len(pcm))
		}
	})
	desktop.Await(t, "our connections to end", func() bool {
		return !strings.Contains(desktop.Run(t, "pactl", "list", "clients"), `"Earshot"`)
	})
}

func TestAStarvedSpeakerTakesALongerBufferAndLosesNothing(t *testing.T) {
	speaker, pcm := record(t, "speaker.monitor"), hiss(3*mic.Rate)
	var due time.Time
	var longest atomic.Int64
	p, err := playback.Open(OpenOutput, "", mic.Rate, func(piece []int16) {
		longest.Store(max(longest.Load(), int64(len(piece))))
		if time.Now().After(due) {
			time.Sleep(45 * time.Millisecond)
			due = time.Now().Add(200 * time.Millisecond)
		}
	})
	must.Code(t, err, "")
	defer p.Close()
	must.Code(t, p.Enqueue(p.Epoch(), "reply", pcm), "")
	desktop.Await(t, "the end of the sound", func() bool { return !p.Playing() })
	speaker.skip(t, 50)
	if sound, _, _ := speaker.take(); !alike(sound, pcm) {
		t.Errorf("heard %d samples, and not the %d played", len(sound), len(pcm))
	}
	if most := time.Duration(longest.Load()) * time.Second / mic.Rate; most <= speakerPeriods[0] {
		t.Errorf("the device never took more than %v at once", most)
	}
}

func speak(t *testing.T, pcm []int16) {
	cmd := exec.Command("pacat", "-d", "mic_in", "--rate=48000", "--channels=1", "--latency-msec=500")
	cmd.Stdin = bytes.NewReader(audio.AppendBytes(nil, slices.Concat(pcm, make([]int16, mic.Rate/2))))
	desktop.Start(t, cmd)
}

func soundIn(frame mic.Frame) []int16 {
	return slices.DeleteFunc(frame.Samples[:], func(sample int16) bool { return sample == 0 })
}

// listen returns at least that many samples of sound, without the silence.
func listen(t *testing.T, lease *mic.Lease, samples int) (heard []int16) {
	t.Helper()
	for deadline := time.Now().Add(desktop.Patience); len(heard) < samples; heard = append(heard, soundIn(<-lease.Frames())...) {
		if lease.Err() != nil || time.Now().After(deadline) {
			t.Fatalf("heard %d samples of %d: %v", len(heard), samples, lease.Err())
		}
	}
	return heard
}

func TestSpeechReachesTheLeaseWhole(t *testing.T) {
	lease, said := acquire(t, mic.New(OpenInput, nil), "Virtual-Mic"), hiss(mic.Rate/2)
	defer release(t, lease)
	speak(t, said)
	if !alike(listen(t, lease, len(said)), said) {
		t.Error("what was heard is not what was said")
	}
}

// losslessMicrophone returns a device and the way to speak into it. PipeWire's virtual speaker, which feeds the usual one,
// drops part of a cycle whenever any program shortens the period.
func losslessMicrophone(t *testing.T) (name string, say func(*testing.T, []int16)) {
	if os.Getenv("DESKTOP_SOUND") != "pipewire" {
		return "", speak
	}
	pipe := filepath.Join(t.TempDir(), "pipe")
	module := desktop.Run(t, "pactl", "load-module", "module-pipe-source", "source_name=piped", "file="+pipe, "format=s16le", "rate=48000", "channels=1")
	t.Cleanup(func() { desktop.Run(t, "pactl", "unload-module", module) })
	desktop.Await(t, "the microphone", func() bool { _, err := Input("piped"); return err == nil })
	return "piped", func(t *testing.T, pcm []int16) {
		cmd := exec.Command("dd", "of="+pipe, "bs=4096")
		cmd.Stdin = bytes.NewReader(audio.AppendBytes(nil, slices.Concat(pcm, make([]int16, 10*mic.Rate))))
		desktop.Start(t, cmd)
	}
}

func TestACallTakesOverFromStandbyInMidWord(t *testing.T) {
	source, say := losslessMicrophone(t)
	var device *microphone
	m, said := mic.New(func(name string, rate int, captured func([]int16), lost func(error)) (io.Closer, error) {
		opened, err := OpenInput(name, rate, captured, lost)
		device, _ = opened.(*microphone)
		return opened, err
	}, nil), hiss(mic.Rate)
	standby, err := m.Acquire(t.Context(), protocol.MicStandby, source)
	must.Code(t, err, "")
	defer release(t, standby)
	desktop.Await(t, "the long period", func() bool { return periodOf(device) == batchedPeriod })
	say(t, said)
	heard := listen(t, standby, 1)
	call, err := m.Acquire(t.Context(), protocol.MicCall, source)
	must.Code(t, err, "")
	defer release(t, call)
	first := <-call.Frames() // behind it, standby has all that it will get
	for range len(standby.Frames()) {
		heard = append(heard, soundIn(<-standby.Frames())...)
	}
	heard = append(heard, soundIn(first)...)
	heard = append(heard, listen(t, call, len(said)-len(heard))...)
	if !alike(heard, said) {
		t.Errorf("heard %d samples, and not the %d said", len(heard), len(said))
	}
	desktop.Await(t, "the short period", func() bool { return periodOf(device) == promptPeriod })
}

func periodOf(m *microphone) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.period
}

func TestOnlyTheDefaultMicrophoneFollowsTheDefault(t *testing.T) {
	// The headset goes only after the streams have closed. The server has died while moving them off it.
	module := desktop.Run(t, "pactl", "load-module", "module-remap-source", "source_name=headset", "master=mic_in.monitor")
	defer desktop.Run(t, "pactl", "unload-module", module)
	defer desktop.Run(t, "pactl", "set-default-source", "mic")
	named, unnamed := mic.New(OpenInput, nil), mic.New(OpenInput, nil)
	defer release(t, acquire(t, named, "mic"))
	lease := acquire(t, unnamed, "")
	defer release(t, lease)
	must.Equal(t, unnamed.FollowDefault(), false)

	desktop.Run(t, "pactl", "set-default-source", "headset")
	desktop.Run(t, "pactl", "set-source-mute", "headset", "1")
	desktop.Await(t, "the move", unnamed.FollowDefault)
	must.Equal(t, named.FollowDefault(), false)
	must.Equal(t, []bool{named.DeviceMuted(), unnamed.DeviceMuted()}, []bool{false, true})

	desktop.Run(t, "pactl", "set-source-mute", "headset", "0")
	speak(t, hiss(mic.Rate/2))
	listen(t, lease, mic.FrameSamples)
}

func TestOpenDevicesDoNotAllocate(t *testing.T) {
	lease := acquire(t, mic.New(OpenInput, nil), "")
	defer release(t, lease)
	p := openPlayer(t, "", mic.Rate)
	must.Code(t, p.Enqueue(p.Epoch(), "reply", hiss(mic.Rate)), "")
	desktop.Await(t, "20 frames without an allocation", func() bool { // a starved speaker is opened again, which does allocate
		return testing.AllocsPerRun(20, func() { <-lease.Frames() }) == 0
	})
}

func TestUnpluggingAndPluggingTheMicrophone(t *testing.T) {
	m := mic.New(OpenInput, nil)
	lease := acquire(t, m, "")
	desktop.Run(t, "pactl", "unload-module", "module-remap-source")
	awaitCode(t, notices.LiveMicLost, lease.Err)
	release(t, lease)
	if _, err := m.Acquire(t.Context(), protocol.MicCall, ""); notices.CodeOf(err) != notices.LiveMicNotFound {
		t.Errorf("with only monitors left: %v", err)
	}
	devices, err := List()
	must.Code(t, err, "")
	must.Equal(t, slices.ContainsFunc(devices.Inputs, func(i Info) bool { return i.Default }), false)
	desktop.Run(t, "pactl", "load-module", "module-remap-source", "source_name=mic", "master=mic_in.monitor",
		"source_properties=device.description=Virtual-Mic")
	release(t, acquire(t, m, ""))
}

func TestEveryListedDeviceOpensByItsName(t *testing.T) {
	devices, err := List()
	must.Code(t, err, "")
	must.Equal(t, devices, Devices{
		Inputs: []Info{
			{Name: "speaker.monitor", Description: "Monitor of Virtual-Speaker", Monitor: true},
			{Name: "mic_in.monitor", Description: "Monitor of Virtual-Mic-Input", Monitor: true},
			{Name: "mic", Description: "Virtual-Mic", Default: true},
		},
		Outputs: []Info{{Name: "speaker", Description: "Virtual-Speaker", Default: true}, {Name: "mic_in", Description: "Virtual-Mic-Input"}},
	})
	for _, info := range devices.Inputs {
		release(t, acquire(t, mic.New(OpenInput, nil), info.Name))
	}
	for _, info := range devices.Outputs {
		openPlayer(t, info.Name, 24000)
	}
}

func TestABluetoothMicrophoneIsRecognised(t *testing.T) {
	for _, name := range []string{"bluez_source.00_1B_66_A1_B2_C3.handsfree_head_unit", "bluez_input.00_1B_66_A1_B2_C3.0"} {
		check := func(setting string, want bool) {
			t.Helper()
			info, err := Input(setting)
			must.Code(t, err, "")
			must.Equal(t, info.Bluetooth, want)
		}
		module := desktop.Run(t, "pactl", "load-module", "module-remap-source", "source_name="+name, "master=mic_in.monitor",
			"source_properties=device.description=Earbuds")
		desktop.Run(t, "pactl", "set-default-source", name)
		check("", true)
		check("mic", false)
		desktop.Run(t, "pactl", "set-default-source", "mic")
		check("", false)
		check("earbuds", true)
		desktop.Run(t, "pactl", "unload-module", module)
		_, err := Input(name)
		must.Code(t, err, notices.LiveMicNotFound)
	}
}

func TestUnpluggingTheSpeaker(t *testing.T) {
	module := desktop.Run(t, "pactl", "load-module", "module-null-sink", "sink_name=headphones", "norewinds=1")
	p := openPlayer(t, "headphones", 24000)
	desktop.Run(t, "pactl", "unload-module", module)
	awaitCode(t, notices.LiveSpeakerLost, p.Err)
	if _, err := playback.Open(OpenOutput, "headphones", 24000, nil); notices.CodeOf(err) != notices.LiveSpeakerNotFound {
		t.Error(err)
	}
}

func TestTheServerDiesAndComesBack(t *testing.T) {
	folder := filepath.Join(os.Getenv("DESKTOP_DIR"), "second")
	t.Setenv("PULSE_SERVER", "unix:"+folder+".socket")
	start := func() *exec.Cmd {
		server := exec.Command("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no",
			"-L", "module-null-sink sink_name=out norewinds=1", "-L", "module-remap-source source_name=in master=out.monitor",
			"-L", "module-native-protocol-unix auth-anonymous=1 socket="+folder+".socket")
		// With no session bus, where the desktop's own server has the name.
		server.Env = append(os.Environ(), "PULSE_RUNTIME_PATH="+folder, "DBUS_SESSION_BUS_ADDRESS=unix:path="+folder+".none")
		desktop.Start(t, server)
		desktop.Await(t, "the server", func() bool { return exec.Command("pactl", "info").Run() == nil })
		return server
	}
	server, m := start(), mic.New(OpenInput, nil)
	lease, p := acquire(t, m, ""), openPlayer(t, "", 24000)
	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitCode(t, notices.LiveMicLost, lease.Err)
	awaitCode(t, notices.LiveSpeakerLost, p.Err)
	release(t, lease)
	if _, err := m.Acquire(t.Context(), protocol.MicCall, ""); notices.CodeOf(err) != notices.LiveMicNotFound {
		t.Errorf("with no server: %v", err)
	}
	_, err := List()
	must.Code(t, err, notices.LiveMicNotFound)
	start()
	release(t, acquire(t, m, ""))
}

// Opening a device ends with this lookup, and the device may have been unplugged by then.
func TestLookingUpADeviceThatHasJustGoneDoesNotCrash(t *testing.T) {
	server, disconnect, err := input.connect()
	if err != nil {
		t.Fatal(err)
	}
	defer disconnect()
	var gone malgo.DeviceID
	copy(gone[:], "unplugged")
	for _, kind := range []malgo.DeviceType{malgo.Capture, malgo.Playback} {
		if _, err := server.DeviceInfo(kind, gone, malgo.Shared); err == nil {
			t.Error("it was found")
		}
	}
}
