package app

import (
	"context"
	"sync"
	"time"

	"earshot/agents/focus"
	"earshot/agents/link"
	"earshot/agents/remote"
	"earshot/app/hotkeys"
	"earshot/app/policy"
	"earshot/app/settings"
	"earshot/app/snapshots"
	"earshot/assets/language"
	"earshot/assistant"
	"earshot/call"
	"earshot/internal/audio/device"
	"earshot/internal/audio/mixer"
	"earshot/internal/desktop/autostart"
	"earshot/internal/desktop/clipboard"
	"earshot/internal/desktop/typing"
	"earshot/internal/i18n"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers/local"
	"earshot/speech/words"
	"earshot/speech/worker"
	"earshot/store"
	"earshot/store/mirror"
	"earshot/tray/panel"
)

// hangUpLimit bounds quitting: dictation's last words, and then the time that a call needs to close politely.
const hangUpLimit = policy.LastWordsLimit + 3*time.Second

// core holds the parts of the running program, and is what its front ends see.
type core struct {
	// These may be used from any goroutine.
	loop        *loop.Loop
	settings    *settings.Service
	keys        *hotkeys.Registry
	snapshots   snapshots.Hub
	chimes      chimes
	muter       *mixer.Muter
	mirror      *mirror.Mirror
	recogniser  *local.Engines
	voice       *worker.Voice
	wrappers    *link.Terminals
	focus       *focus.Tracker
	links       *remote.Links
	panel       *panel.Panel
	autostartMu sync.Mutex
	quit        func()

	// These belong to the loop.
	policy        *policy.Policy
	assistant     *assistant.Assistant
	calls         *call.Manager
	micState      protocol.MicState
	workingKeys   protocol.Hotkeys
	keyOffer      *protocol.KeyOffer
	autostart     bool
	standings     map[string]remote.Standing
	memoryRelease loop.Timer
}

func newCore(db *store.Store, quit func()) (*core, error) {
	c := &core{loop: loop.New(), recogniser: local.NewEngines(), voice: worker.NewVoice(), quit: quit, micState: protocol.MicFree}
	c.wrappers, c.standings = &link.Terminals{}, map[string]remote.Standing{}
	c.focus = focus.New(c.wrappers)
	c.keys, c.panel, c.links = hotkeys.New(c), c.newPanel(), c.newLinks()
	var err error
	c.settings, err = settings.New(db, settingsAdapters(c.recogniser, c.voice), c)
	if err != nil {
		return nil, err
	}
	language.Use(c.settings.Current().UILanguage)
	c.autostart, _ = autostart.Enabled() // a command reports the trouble
	microphone := mic.New(device.OpenInput, func(state protocol.MicState) { c.loop.Post(func() { c.micState = state }) })
	c.calls = call.NewManager(c.loop, microphone, device.OpenOutput)
	c.muter = newMuter()
	c.policy, c.assistant = policy.New(policy.Parts{
		Settings: c.settings, Microphone: microphone, Playback: &c.chimes.playback, Notes: notesFor, Fallback: c.recogniseHold,
		WakeDetector: c.wakeDetector, EnrolWakeWord: c.enrolWakeWord, IsBluetooth: isBluetooth, MuteOthers: c.muter.Set,
		CatchEscape: c.keys.CatchEscape,
	}, assistant.Config{
		Loop: c.loop, Calls: c.calls, Copy: clipboard.Copy, Type: typing.Type, Raise: c.focus.Raise, Alert: c.alert,
		Aloud:       assistant.Aloud{Voice: c.voice, Post: postNotification, Chime: c.chime, While: c.chimes.while},
		ScanProject: words.Scan, Remember: c.settings.Remember, ExpectLanguage: c.recogniser.ExpectLanguage,
		Save: func(content []byte) <-chan struct{} { return c.mirror.Save(content) },
	})
	var left []byte
	c.mirror, left = mirror.Open(func(err error) { c.Warn(notices.Of(err)) })
	c.assistant.Restore(left)
	c.afterTask()
	return c, nil
}

func isBluetooth(input string) bool {
	info, err := device.Input(input)
	return err == nil && info.Bluetooth
}

// run is the loop. It outlives ctx for as long as a call needs to hang up.
func (c *core) run(ctx context.Context) {
	running, stop := context.WithCancel(context.Background())
	defer stop()
	context.AfterFunc(ctx, func() {
		time.AfterFunc(hangUpLimit, stop)
		c.loop.Post(func() {
			hungUp := c.policy.Quit()
			go func() {
				<-hungUp
				stop()
			}()
		})
	})
	c.loop.Run(running, c.afterTask)
}

// afterTask lets the policy act on what a task changed, and shows the result.
func (c *core) afterTask() {
	snapshot := c.policy.Settle()
	snapshot.Mic, snapshot.Hotkeys, snapshot.Autostart = c.micState, c.workingKeys, c.autostart
	snapshot.KeyOffer, snapshot.Language, snapshot.Remotes = c.keyOffer, i18n.Language(), c.remotesView()
	if c.snapshots.Publish(snapshot) {
		c.scheduleMemoryRelease(&snapshot)
	}
}
