package app

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"earshot/assistant"
	"earshot/call"
	"earshot/internal/audio/device"
	"earshot/internal/desktop/autostart"
	"earshot/internal/desktop/clipboard"
	"earshot/internal/i18n"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers/local"
	"earshot/store"
	"earshot/store/mirror"
	"earshot/tray/panel"
	"earshot/wake/standby"
)

// core is the running program as its front ends see it.
type core struct {
	loop       *loop.Loop
	microphone *mic.Microphone
	playback   standby.Playback
	chimes     sync.WaitGroup
	calls      *call.Manager
	assistant  *assistant.Assistant
	mirror     *mirror.Mirror
	recogniser *local.Recogniser
	keys       *hotkeys
	terminals  terminals
	watchers   watchers
	panel      *panel.Panel
	keyCatcher atomic.Pointer[chan string] // set while the panel records a hotkey
	quit       func()

	// Settings commands wait on the disk and the keyring, so they run off the loop, one at a time.
	settingsMu sync.Mutex
	settings   settings
	config     atomic.Pointer[config]

	// These belong to the loop.
	micState    protocol.MicState
	workingKeys protocol.Hotkeys
	autostart   bool
	wake        wakeWord
	enrolment   enrolment
	rest        loop.Timer
	// Neither hasTray nor noTray is true until the tray has looked for its host.
	hasOverlay, hasTray, noTray bool
	away, quitting              bool
}

func newCore(db *store.Store, quit func()) (*core, error) {
	c := &core{loop: loop.New(), recogniser: local.NewRecogniser(), quit: quit, micState: protocol.MicFree}
	c.keys, c.terminals.core, c.panel = &hotkeys{core: c}, c, c.newPanel()
	c.settings = settings{store: db, recogniser: c.recogniser, rebind: c.keys.rebind}
	loaded, err := c.settings.load()
	if err != nil {
		return nil, err
	}
	c.adopt(loaded)
	c.autostart, _ = autostart.Enabled() // a command reports the trouble
	c.microphone = mic.New(device.OpenInput, func(state protocol.MicState) { c.loop.Post(func() { c.micState = state }) })
	c.calls = call.NewManager(c.loop, c.microphone, device.OpenOutput)
	c.assistant = assistant.New(assistant.Config{
		Loop: c.loop, Calls: c.calls, Line: c.line, Preferences: c.preferences, Copy: clipboard.Copy, Alert: c.alert,
		Save: func(content []byte) <-chan struct{} { return c.mirror.Save(content) },
	})
	var left []byte
	c.mirror, left = mirror.Open(func(err error) { c.warn(notices.Of(err)) })
	c.assistant.Restore(left)
	c.publish()
	return c, nil
}

// run is the loop. It outlives ctx for as long as a call needs to hang up.
func (c *core) run(ctx context.Context) {
	running, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		<-ctx.Done()
		hungUp := make(chan (<-chan struct{}), 1)
		c.loop.Post(func() {
			c.quitting = true
			c.cancelEnrolment()
			hungUp <- c.calls.Shutdown(lastWordsLimit)
		})
		select {
		case <-<-hungUp:
		case <-time.After(hangUpLimit):
		}
	}()
	c.loop.Run(running, c.publish)
}

func (c *core) publish() {
	c.assistant.Settle()
	config, snapshot := c.config.Load(), c.assistant.Snapshot()
	if snapshot.Call.State == protocol.CallIdle {
		snapshot.Call.Binding = config.active().Name
	}
	snapshot.Mic, snapshot.Hotkeys, snapshot.Bindings, snapshot.Live = c.micState, c.workingKeys, config.bindings, config.Live
	snapshot.Wake, snapshot.Enrolment = config.WakeEnabled, c.enrolment.shown
	if snapshot.Enrolment != nil {
		snapshot.Dismissed = false
	}
	snapshot.Language = i18n.Language()
	snapshot.Autostart = c.autostart
	c.reviewStandby(config, snapshot.Session)
	if c.watchers.publish(snapshot) {
		c.planRest(&snapshot)
	}
}

func (c *core) Watch(ctx context.Context) <-chan protocol.Snapshot { return c.watchers.watch(ctx) }

func (c *core) Do(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	switch group, _, _ := strings.Cut(string(cmd.Op), "."); {
	case cmd.Op == protocol.OpStatus:
		snapshot := c.watchers.current()
		return protocol.Reply{Snapshot: &snapshot}, nil
	case cmd.Op == protocol.OpQuit:
		c.quit()
		return protocol.Reply{}, nil
	case cmd.Op == protocol.OpPanelOpen || cmd.Op == protocol.OpPanelAddress || cmd.Op == protocol.OpDraftEdit:
		return c.openPanel(ctx, cmd.Op)
	case group == "autostart":
		return c.doAutostart(ctx, cmd.Op)
	case group == "binding" || group == "config":
		return c.doSettings(ctx, cmd)
	}
	return c.onLoop(ctx, func(reply assistant.Reply) { c.perform(ctx, cmd, reply) })
}

// perform runs on the loop.
func (c *core) perform(ctx context.Context, cmd protocol.Command, reply assistant.Reply) {
	switch cmd.Op {
	case protocol.OpWakeEnroll:
		c.enrol(ctx, cmd.Text, reply)
		return
	case protocol.OpWakeReload:
		c.wake.enrolments++
		reply(protocol.Reply{}, nil)
		return
	case protocol.OpCallEnd, protocol.OpDismiss:
		c.cancelEnrolment()
	}
	c.assistant.Do(cmd, reply)
}

// onLoop waits for a task's reply, and for the snapshot that shows its effect.
func (c *core) onLoop(ctx context.Context, task func(assistant.Reply)) (protocol.Reply, error) {
	var reply protocol.Reply
	var err error
	replied, shown := make(chan struct{}), make(chan struct{})
	c.loop.Post(func() {
		task(func(r protocol.Reply, e error) {
			reply, err = r, e
			close(replied)
		})
	})
	wait := func(done <-chan struct{}) bool {
		select {
		case <-done:
			return true
		case <-ctx.Done():
		case <-c.loop.Stopped():
		}
		return false
	}
	if !wait(replied) {
		return protocol.Reply{}, notices.ControlLost.Err()
	}
	c.loop.Post(func() { close(shown) })
	wait(shown)
	return reply, err
}

func (c *core) doSettings(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	switch cmd.Op {
	case protocol.OpBindingList, protocol.OpBindingTest, protocol.OpConfigList, protocol.OpConfigGet:
		return c.settings.do(ctx, cmd)
	}
	c.settingsMu.Lock()
	defer c.settingsMu.Unlock()
	running := c.watchers.current().Call
	if cmd.Op == protocol.OpBindingEdit && running.Metered && strings.EqualFold(running.Binding, strings.TrimSpace(cmd.ID)) {
		return protocol.Reply{}, notices.BindingInUse.Err()
	}
	reply, err := c.settings.do(ctx, cmd)
	loaded, loadErr := c.settings.load()
	if loadErr != nil {
		return protocol.Reply{}, loadErr
	}
	c.adopt(loaded)
	return c.onLoop(ctx, func(done assistant.Reply) {
		if err != nil {
			c.assistant.Notify(notices.Of(err))
		}
		c.assistant.Reword()
		c.reviewCall()
		done(reply, err)
	})
}

// reviewCall ends a call that could no longer be started.
func (c *core) reviewCall() {
	defer c.assistant.ReviewBinding()
	active, config := c.calls.Active(), c.config.Load()
	switch {
	case active == nil:
	case !active.Traits().Dictation && !config.Live:
		active.End(notices.LiveOff.Notice())
	case !config.has(active.Binding()):
		active.End(notices.BindingUnknown.Notice())
	case active.Mode() == protocol.ModeHandsFree && !c.visible():
		active.End(notices.CallInvisible.Notice())
	case active.BetweenPresses():
		// The next press should have the new settings.
		active.End(notices.None)
	}
}

func (c *core) line(mode protocol.CallMode) (call.Line, error) {
	config := c.config.Load()
	if mode == protocol.ModeHandsFree && !c.visible() {
		return call.Line{}, notices.CallInvisible.Err()
	}
	binding := config.active()
	provider, err := c.settings.provider(config.Settings, binding)
	idle := config.CallIdle
	if c.wake.plan.on && mode == protocol.ModeHold && binding.Provider == store.LocalBinding {
		idle = min(idle, standbyIdle)
	}
	return call.Line{
		Binding: binding.Name, Provider: provider, Language: config.Language, Vocabulary: config.Vocabulary,
		Input: config.Input, Output: config.Output, CancelEcho: config.EchoCancellation,
		Idle: idle, Limit: config.CallLimit,
	}, err
}

func (c *core) preferences() assistant.Preferences {
	config := c.config.Load()
	return assistant.Preferences{
		Binding: config.active().Name, Dictation: config.active().Provider == store.LocalBinding,
		SendPhrases: config.SendPhrases, ShareContext: config.ShareContext, Notes: notesFor(config.Settings),
	}
}
