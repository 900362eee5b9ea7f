package policy

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestStandbyNeedsAFocusedSession(t *testing.T) {
	withRig(t, func(r *rig) {
		r.set("wake.enabled", "on")
		r.attachAs(agents.Info{ID: "headless", Agent: "Claude", Headless: true})
		must.Equal(t, r.device.Opened(), nil)
		r.attach()
		r.wantMic(protocol.MicStandby)
	})
}

func TestStandbyStopsAndResumes(t *testing.T) {
	away := func(away bool) func(*rig) { return func(r *rig) { r.run(func() { r.SetAway(away) }) } }
	tray := func(present bool) func(*rig) { return func(r *rig) { r.run(func() { r.SetTray(present) }) } }
	enabled := func(value string) func(*rig) { return func(r *rig) { r.set("wake.enabled", value) } }
	for name, c := range map[string]struct{ stop, resume func(*rig) }{
		"the setting":     {enabled("off"), enabled("on")},
		"lock or suspend": {away(true), away(false)},
		"the tray icon":   {tray(false), tray(true)},
		"the session": {func(r *rig) {
			r.start(protocol.Command{Op: protocol.OpDraftSet, Text: "A draft keeps a dead session in focus."})
			r.sessions[0].exit()
			must.Equal(r.t, r.shown.Session.Gone, true)
		}, func(r *rig) { r.attach() }},
		"an unlock that only a key press reveals": {func(r *rig) {
			away(true)(r)
			r.run(func() { r.TalkKey(hotkey.Up, time.Now()) })
		}, func(r *rig) { r.run(func() { r.KeyCommand(protocol.OpDraftSend) }) }},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.standBy()
				c.stop(r)
				r.wantMic(protocol.MicFree)
				r.wait(2 * micRetry)
				r.sayPhrase()
				r.wantMic(protocol.MicFree)
				c.resume(r)
				r.wantMic(protocol.MicStandby)
				r.sayPhrase()
				r.wantCall()
			})
		})
	}
}

func TestStandbySaysThatItLacksAnIcon(t *testing.T) {
	withRig(t, func(r *rig) {
		r.run(func() { r.tray = trayUnknown })
		r.attach()
		r.set("wake.enabled", "on")
		must.Equal(t, r.notice(), "")
		r.run(func() { r.SetTray(false) })
		must.Equal(t, r.notice(), notices.WakeInvisible)
		must.Equal(t, r.device.Opened(), nil)
		r.run(func() { r.SetTray(true) })
		must.Equal(t, r.notice(), "")
	})
}

func TestStandbyDialsOnlyAtAWakeAndOutlastsTheCall(t *testing.T) {
	withRig(t, func(r *rig) {
		r.useCloud()
		r.standBy()
		r.wait(10 * time.Second)
		must.Equal(t, len(r.cloud.Conns()), 0)
		r.sayPhrase()
		r.wantCall()
		r.mustOp(protocol.OpCallEnd)
		r.wantMic(protocol.MicStandby)
		must.Equal(t, len(r.device.Opened()), 1)
	})
}

func TestAWakeObeysLiveOff(t *testing.T) {
	withRig(t, func(r *rig) {
		r.useCloud()
		r.standBy()
		r.set("live", "off")
		r.sayPhrase()
		must.Equal(t, r.notice(), notices.LiveOff)
		must.Equal(t, len(r.cloud.Conns()), 0)
	})
}

func TestAWakeThatIsQueuedBehindALockStartsNoCall(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		r.wait(time.Second)
		r.saidPhrase.Store(true)
		r.loop.Post(func() {
			time.Sleep(50 * time.Millisecond) // standby posts the wake meanwhile
			r.SetAway(true)
		})
		r.wait(time.Second)
		must.Equal(t, r.saidPhrase.Load(), false)
		must.Equal(t, len(r.local.Conns()), 0)
		r.wantMic(protocol.MicFree)
	})
}

func TestStandbyRestartsOnlyForWhatItDependsOn(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		r.set("sounds", "off")
		must.Equal(t, r.detectorsLoaded(), []float64{0.5})
		r.set("wake.sensitivity", "0.8")
		r.mustOp(protocol.OpWakeReload)
		must.Equal(t, r.detectorsLoaded(), []float64{0.5, 0.8, 0.8})
		r.set("audio.input", "headset")
		must.Equal(t, r.device.Opened(), []string{"", "", "", "headset"})
		r.wantMic(protocol.MicStandby)
	})
}

func TestDictationGivesTheMicrophoneBackToStandbySoon(t *testing.T) {
	withRig(t, func(r *rig) {
		r.attach()
		r.dictate("Some words.")
		r.wait(2 * standbyIdle)
		r.wantCall()

		r.set("wake.enabled", "on")
		r.dictate("More words.")
		r.wait(standbyIdle + time.Second)
		r.wantMic(protocol.MicStandby)
	})
}

func TestStandbyWarnsOnceOfALostMicrophoneAndFindsItAgain(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		r.device.Unplug()
		r.wait(time.Second)
		must.Equal(t, r.notice(), notices.LiveMicLost)
		first := r.shown.Notice.Serial
		r.wait(3 * micRetry)
		must.Equal(t, r.shown.Notice.Serial, first)
		r.device.Plug()
		r.wait(micRetry)
		r.wantMic(protocol.MicStandby)
	})
}

func TestStandbyWithoutADetectorLeavesTheMicrophoneClosed(t *testing.T) {
	withRig(t, func(r *rig) {
		r.detectorError = notices.WakeNotEnrolled.Err()
		r.attach()
		r.set("wake.enabled", "on")
		must.Equal(t, r.notice(), notices.WakeNotEnrolled)
		must.Equal(t, r.device.Opened(), nil)
	})
}

func TestStandbyWarnsOfABluetoothMicrophone(t *testing.T) {
	withRig(t, func(r *rig) {
		r.bluetooth.Store(true)
		r.standBy()
		must.Equal(t, r.notice(), notices.WakeBluetooth)
	})
}
