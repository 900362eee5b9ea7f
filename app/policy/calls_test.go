package policy

import (
	"testing"
	"time"

	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/must"
)

func TestTheMicrophoneStaysClosedUntilItIsAskedFor(t *testing.T) {
	withRig(t, func(r *rig) {
		r.attach()
		r.useCloud()
		r.wait(time.Minute)
		must.Equal(t, r.device.Opened(), nil)
		must.Equal(t, len(r.cloud.Conns()), 0)
		must.Equal(t, r.shown.Call.Binding, "work")
	})
}

func TestTheSnapshotSaysWhereAudioGoesBeforeAndDuringACall(t *testing.T) {
	withRig(t, func(r *rig) {
		must.Equal(t, r.shown.Call.Route, protocol.Route{Dictation: true})
		r.useCloud()
		away := protocol.Route{AudioHost: "voice.invalid", AudioLeaves: true}
		must.Equal(t, r.shown.Call.Route, away)
		r.op(protocol.OpTalkDown)
		r.wait(time.Second)
		must.Equal(t, r.shown.Call.State, protocol.CallConnected)
		must.Equal(t, r.shown.Call.Route, away)
	})
}

func TestNoCloudCallStartsWithLiveOff(t *testing.T) {
	withRig(t, func(r *rig) {
		r.addCloud("work")
		r.set("binding", "work")
		must.Equal(t, r.op(protocol.OpCallStart), notices.LiveOff)
		must.Equal(t, r.op(protocol.OpTalkDown), notices.LiveOff)
		must.Equal(t, r.device.Opened(), nil)
		must.Equal(t, len(r.cloud.Conns()), 0)
	})
}

func TestACloudCallEndsWhenItLosesItsPermission(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*rig)
		cause  notices.Code
	}{
		"live off":               {func(r *rig) { r.set("live", "off") }, notices.LiveOff},
		"another binding picked": {func(r *rig) { r.set("binding", store.LocalBinding) }, notices.CallRebound},
		"binding removed":        {func(r *rig) { r.configure(protocol.Command{Op: protocol.OpBindingRemove, ID: "work"}) }, notices.BindingUnknown},
		"lock or suspend":        {func(r *rig) { r.run(func() { r.SetAway(true) }) }, notices.DesktopLocked},
		"quit":                   {func(r *rig) { r.run(func() { r.Quit() }) }, ""},
	} {
		for _, start := range []protocol.Op{protocol.OpCallStart, protocol.OpTalkDown} {
			t.Run(name+"/"+string(start), func(t *testing.T) {
				withRig(t, func(r *rig) {
					r.useCloud()
					r.mustOp(start)
					r.wait(time.Second)
					r.wantCall()
					before := len(r.cloud.Last().Seen().Audio)
					c.change(r)
					r.wantEnded(r.cloud, c.cause)
					must.Equal(t, len(r.cloud.Last().Seen().Audio), before)
				})
			})
		}
	}
}

func TestOtherSettingsLeaveACallAlone(t *testing.T) {
	withRig(t, func(r *rig) {
		r.useCloud()
		r.mustOp(protocol.OpCallStart)
		r.set("sounds", "off")
		r.addCloud("spare")
		r.configure(protocol.Command{Op: protocol.OpBindingRemove, ID: "spare"})
		r.run(func() { r.SetAway(false) })
		r.wantCall()
	})
}

func TestDictationNeedsNoLive(t *testing.T) {
	withRig(t, func(r *rig) {
		r.mustOp(protocol.OpCallStart)
		r.set("live", "off")
		r.wantCall()
	})
}

func TestARefusedSettingIsShown(t *testing.T) {
	withRig(t, func(r *rig) {
		_, err := r.Settings.Do(t.Context(), protocol.Command{Op: protocol.OpConfigSet, ID: "live", Text: "perhaps"})
		must.Code(t, err, notices.SettingInvalid)
		must.Equal(t, r.notice(), notices.SettingInvalid)
	})
}

func TestACallWhoseKeyHasGoneSendsNothingAndClosesTheMicrophone(t *testing.T) {
	withRig(t, func(r *rig) {
		r.useCloud()
		r.configure(protocol.Command{Op: protocol.OpBindingEdit, ID: "work", Binding: &protocol.BindingChange{KeyEnv: new("EARSHOT_UNSET_KEY")}})
		r.mustOp(protocol.OpCallStart)
		must.Equal(t, r.notice(), notices.KeyEnvUnset)
		must.Equal(t, len(r.cloud.Conns()), 0)
		r.wantMic(protocol.MicFree)
	})
}

func TestTheNextPressHasTheNewSettings(t *testing.T) {
	withRig(t, func(r *rig) {
		r.dictate("First words.")
		r.wantCall()
		r.set("audio.input", "headset")
		r.wantEnded(r.local, "")
		r.dictate("More words.")
		must.Equal(t, r.device.Opened(), []string{"", "headset"})
		must.Equal(t, r.shown.Draft.Text, "First words. More words.")
	})
}

// The lock screen takes the keyboard, so the talk key's release never comes.
func TestLockingDuringAHoldClosesTheMicrophoneAndKeepsTheWords(t *testing.T) {
	withRig(t, func(r *rig) {
		r.run(func() { r.TalkKey(hotkey.Down, time.Now()) })
		r.wait(time.Second)
		r.run(func() { r.SetAway(true) })
		r.wantMic(protocol.MicFree)
		r.transcribe("Keep these words.")
		must.Equal(t, r.shown.Draft.Text, "Keep these words.")
	})
}

func TestAHandsFreeCallNeedsAViewToStart(t *testing.T) {
	withRig(t, func(r *rig) {
		r.loseViews()
		must.Equal(t, r.op(protocol.OpCallStart), notices.CallInvisible)
		must.Equal(t, r.device.Opened(), nil)
		r.mustOp(protocol.OpTalkDown) // the user's finger shows that the microphone is open
		r.run(func() { r.SetTray(false) })
		r.wantCall()
	})
}

func TestAHandsFreeCallEndsWithTheLastView(t *testing.T) {
	loseTray := func(r *rig) { r.run(func() { r.SetTray(false) }) }
	loseOverlay := func(r *rig) {
		r.run(func() {
			r.SetOverlay(false)
			r.Warn(notices.Internal.Notice())
		})
	}
	for name, losses := range map[string][2]func(*rig){"tray first": {loseTray, loseOverlay}, "overlay first": {loseOverlay, loseTray}} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.useCloud()
				r.mustOp(protocol.OpCallStart)
				losses[0](r)
				r.wantCall()
				losses[1](r)
				r.wantEnded(r.cloud, notices.CallInvisible)
			})
		})
	}
}

func TestAMissingIconHidesNoErrorAndIsRetracted(t *testing.T) {
	withRig(t, func(r *rig) {
		r.run(func() { r.SetTray(false) })
		must.Equal(t, r.notice(), notices.TrayNoHost)
		r.run(func() { r.SetTray(true) })
		must.Equal(t, r.notice(), "")

		r.run(func() { r.Warn(notices.HotkeyTaken.Notice()) })
		r.run(func() { r.SetTray(false) })
		must.Equal(t, r.notice(), notices.HotkeyTaken)
	})
}

func TestQuittingWaitsForDictationButNotForEver(t *testing.T) {
	withRig(t, func(r *rig) {
		r.mustOp(protocol.OpTalkDown)
		r.wait(time.Second)
		var hungUp <-chan struct{}
		r.run(func() { hungUp = r.Quit() })
		r.wantMic(protocol.MicFree)
		began := time.Now()
		<-hungUp
		must.Near(t, time.Since(began), LastWordsLimit, 200*time.Millisecond)
	})
}
