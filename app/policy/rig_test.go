package policy

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zalando/go-keyring"

	"earshot/agents"
	"earshot/app/settings"
	"earshot/assistant"
	"earshot/call"
	"earshot/internal/audio/playback/playbacktest"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/mic/mictest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech/words"
	"earshot/store"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
	"earshot/wake"
	"earshot/wake/standby"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	keyring.MockInit()
	os.Exit(m.Run())
}

const roomNoise = 2000

// rig is the real policy, assistant, call, microphone lease, settings and store in fake time. The device, the providers,
// the agent and the wake word are fakes. Its fields are read only after wait, when the loop is at rest.
type rig struct {
	*Policy
	t            *testing.T
	device       *mictest.Device
	local, cloud *fakeprovider.Provider
	shown        protocol.Snapshot
	micState     protocol.MicState
	sessions     []*agent
	mutings      []bool // each call of MuteOthers
	escapeIsOurs bool

	// saidPhrase makes the detector wake at its next frame.
	saidPhrase atomic.Bool
	bluetooth  atomic.Bool
	// loudness is that of a click in each frame. The microphone starts with a faint one, as in a quiet room.
	loudness atomic.Int32
	// speech has the frames that the microphone is still to hear.
	speech chan []int16
	// enrolmentResult ends a guided enrolment.
	enrolmentResult chan error

	mu            sync.Mutex
	detectorError error
	sensitivities []float64 // one for each detector that was loaded
}

// withRig runs a test on a desktop with a tray icon and an overlay, with the default settings and no session.
func withRig(t *testing.T, test func(*rig)) {
	db, err := store.Open(filepath.Join(t.TempDir(), "settings.db"))
	must.Code(t, err, "")
	defer db.Close()
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, db)
		ctx, stop := context.WithCancel(context.Background())
		go r.loop.Run(ctx, func() { r.shown = r.Settle() })
		go func() {
			for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
				frame := make([]int16, mic.FrameSamples)
				frame[0] = int16(r.loudness.Load())
				select {
				case frame = <-r.speech:
				default:
				}
				r.device.Feed(frame)
			}
		}()
		defer func() {
			r.run(func() { r.Quit() })
			r.wait(LastWordsLimit + time.Second)
			if r.device.IsOpen() {
				t.Error("the microphone is open after quitting")
			}
			for _, a := range r.sessions {
				a.exit()
			}
			stop()
			r.wait(time.Minute)
		}()
		r.run(func() {
			r.SetOverlay(true)
			r.SetTray(true)
		})
		test(r)
	})
}

func newRig(t *testing.T, db *store.Store) *rig {
	r := &rig{
		t: t, device: mictest.New(), micState: protocol.MicFree, enrolmentResult: make(chan error, 1), speech: make(chan []int16, 1000),
		local: fakeprovider.New(fakeprovider.Dictation), cloud: fakeprovider.New(fakeprovider.Tools),
	}
	service, err := settings.New(db, settings.Adapters{
		Provider: func(b protocol.Binding, _ string, _ func() store.Settings) (providers.Provider, error) {
			if b.Provider == store.LocalBinding {
				return r.local, nil
			}
			return r.cloud, nil
		},
		CheckWakeWord: func() error { return nil },
	}, r)
	must.Code(t, err, "")
	r.loudness.Store(roomNoise)
	l := loop.New()
	microphone := mic.New(r.device.Open, func(state protocol.MicState) { l.Post(func() { r.micState = state }) })
	written := make(chan struct{})
	close(written)
	r.Policy, _ = New(Parts{
		Settings: service, Microphone: microphone, Playback: &standby.Playback{},
		Notes:        func(store.Settings) assistant.Notes { return nil },
		MuteOthers:   func(muted bool) { r.mutings = append(r.mutings, muted) },
		CatchEscape:  func(caught bool) { r.escapeIsOurs = caught },
		WakeDetector: r.loadDetector, EnrolWakeWord: r.guideEnrolment, IsBluetooth: func(string) bool { return r.bluetooth.Load() },
	}, assistant.Config{
		Loop: l, Calls: call.NewManager(l, microphone, playbacktest.New().Open),
		Copy:        func(context.Context, string) error { return nil },
		Alert:       func(string, protocol.Notice) {},
		ScanProject: func(context.Context, string) (*words.Index, error) { return nil, nil },
		Save:        func([]byte) <-chan struct{} { return written },
	})
	return r
}

// The rig is the settings' Tray.

func (r *rig) Rebind(string, string) error { return nil }
func (r *rig) Call() protocol.Call         { return r.shown.Call }

func (r *rig) SettingsChanged(_ context.Context, failure error) error {
	r.run(func() { r.Policy.SettingsChanged(failure) })
	return nil
}

func (r *rig) loadDetector(_ context.Context, sensitivity float64) (standby.Detector, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sensitivities = append(r.sensitivities, sensitivity)
	return detector{&r.saidPhrase}, r.detectorError
}

func (r *rig) detectorsLoaded() []float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.sensitivities)
}

type detector struct{ said *atomic.Bool }

func (d detector) Feed([]int16) (wake.Hit, bool)                 { return wake.Hit{}, d.said.Swap(false) }
func (detector) Confirm(context.Context, wake.Hit) (bool, error) { return true, nil }
func (detector) Reset()                                          {}

// guideEnrolment holds the microphone until the test gives it a result.
func (r *rig) guideEnrolment(ctx context.Context, guided standby.Enrolment) error {
	lease, err := guided.Acquire()
	if err != nil {
		return err
	}
	defer func() { _ = lease.Release() }()
	guided.Show(protocol.Enrolment{Phrase: guided.Phrase})
	for {
		select {
		case <-lease.Frames():
		case err := <-r.enrolmentResult:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *rig) wait(d time.Duration) {
	r.loop.Post(func() {}) // tells the race detector that what the test has read comes before what timers do next
	time.Sleep(d)
	synctest.Wait()
}

// run gives a task, and the devices that it opens or closes, a moment.
func (r *rig) run(task func()) {
	r.loop.Post(task)
	r.wait(100 * time.Millisecond)
}

// pending is what a command's result is until it has one.
const pending notices.Code = "PENDING"

// start runs a command. Its result is the code with which it failed, or "".
func (r *rig) start(cmd protocol.Command) (result *notices.Code) {
	result = new(pending)
	r.run(func() { r.Do(r.t.Context(), cmd, func(_ protocol.Reply, err error) { *result = notices.CodeOf(err) }) })
	return result
}

func (r *rig) op(op protocol.Op) notices.Code { return *r.start(protocol.Command{Op: op}) }

func (r *rig) mustOp(op protocol.Op) {
	r.t.Helper()
	must.Equal(r.t, r.op(op), "")
}

func (r *rig) configure(cmd protocol.Command) {
	r.t.Helper()
	_, err := r.Settings.Do(r.t.Context(), cmd)
	must.Code(r.t, err, "")
}

func (r *rig) set(key, value string) {
	r.t.Helper()
	r.configure(protocol.Command{Op: protocol.OpConfigSet, ID: key, Text: value})
}

func (r *rig) addCloud(name string) {
	r.t.Helper()
	r.configure(protocol.Command{Op: protocol.OpBindingAdd, ID: name, Binding: &protocol.BindingChange{Provider: new("openai")}})
}

// useCloud allows cloud calls and picks a binding named "work".
func (r *rig) useCloud() {
	r.t.Helper()
	r.addCloud("work")
	r.set("binding", "work")
	r.set("live", "on")
}

// standBy turns the wake word on, with a session in focus.
func (r *rig) standBy() {
	r.t.Helper()
	r.attach()
	r.set("wake.enabled", "on")
	r.wantMic(protocol.MicStandby)
}

func (r *rig) sayPhrase() {
	r.wait(time.Second) // standby ignores what may be an echo of the last call
	r.saidPhrase.Store(true)
	r.wait(100 * time.Millisecond)
	r.saidPhrase.Store(false)
}

// dictate is a whole press of the talk key, which leaves the call between presses.
func (r *rig) dictate(text string) {
	r.t.Helper()
	r.mustOp(protocol.OpTalkDown)
	r.wait(time.Second)
	r.mustOp(protocol.OpTalkUp)
	r.transcribe(text)
}

// transcribe gives the latest hold its text.
func (r *rig) transcribe(text string) {
	r.wait(400 * time.Millisecond)
	holds := r.local.Last().Seen().Holds
	r.local.Last().Emit(providers.Transcript{Utterance: holds[len(holds)-1], Text: text, Final: true})
	r.wait(100 * time.Millisecond)
}

func (r *rig) notice() notices.Code {
	if r.shown.Notice == nil {
		return ""
	}
	return r.shown.Notice.Code
}

// wantMic checks who has the microphone, and that the device is open only if someone has.
func (r *rig) wantMic(holder protocol.MicState) {
	r.t.Helper()
	must.Equal(r.t, r.micState, holder)
	must.Equal(r.t, r.device.IsOpen(), holder != protocol.MicFree)
}

func (r *rig) wantCall() {
	r.t.Helper()
	must.Equal(r.t, r.shown.Call.State, protocol.CallConnected)
	r.wantMic(protocol.MicCall)
}

// wantEnded checks that the call has hung up on its provider, and what the user was told.
func (r *rig) wantEnded(provider *fakeprovider.Provider, cause notices.Code) {
	r.t.Helper()
	r.wantMic(protocol.MicFree)
	r.wait(time.Second)
	must.Equal(r.t, r.shown.Call.State, protocol.CallIdle)
	must.Equal(r.t, provider.Last().Seen().Closed, true)
	must.Equal(r.t, r.notice(), cause)
}

// agent is an idle session. The policy sends it nothing.
type agent struct {
	agents.Session
	info   agents.Info
	states chan agents.State
	exit   func()
}

func (a *agent) Info() agents.Info           { return a.info }
func (a *agent) States() <-chan agents.State { return a.states }

func (r *rig) attach() {
	r.attachAs(agents.Info{ID: "one", Agent: "Claude", Folder: "/project"})
}

func (r *rig) attachAs(info agents.Info) {
	a := &agent{info: info, states: make(chan agents.State)}
	a.exit = sync.OnceFunc(func() {
		close(a.states)
		r.wait(100 * time.Millisecond)
	})
	r.sessions = append(r.sessions, a)
	r.assistant.Attach(a)
	r.wait(100 * time.Millisecond)
}

// loseViews is a desktop on which the overlay fails and the tray's host goes.
func (r *rig) loseViews() {
	r.run(func() {
		r.SetOverlay(false)
		r.SetTray(false)
	})
}
