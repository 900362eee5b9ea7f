package policy

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestOtherSoundIsUnmutedHoweverAHoldEnds(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"key-up":    func(r *rig) { r.mustOp(protocol.OpTalkUp) },
		"hang-up":   func(r *rig) { r.mustOp(protocol.OpCallEnd) },
		"lock":      func(r *rig) { r.run(func() { r.SetAway(true) }) },
		"unplugged": func(r *rig) { r.run(r.device.Unplug) },
		"too long":  func(r *rig) { r.wait(5 * time.Minute) },
		"setting":   func(r *rig) { r.set("audio.mute_others", "off") },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.mustOp(protocol.OpTalkDown)
				r.wait(time.Second)
				must.Equal(t, r.mutings, []bool{true})
				end(r)
				must.Equal(t, r.mutings, []bool{true, false})
			})
		})
	}
}

func TestOtherSoundIsLeftAloneHandsFreeAndWithTheSettingOff(t *testing.T) {
	withRig(t, func(r *rig) {
		r.mustOp(protocol.OpCallStart)
		r.mustOp(protocol.OpTalkDown)
		r.mustOp(protocol.OpTalkUp)
		r.mustOp(protocol.OpCallEnd)
		r.wait(time.Second)
		r.set("audio.mute_others", "off")
		r.dictate("Some words.")
		must.Equal(t, r.mutings, nil)
	})
}

func TestTheDefaultMicrophoneIsFollowedBetweenHoldsOnly(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		r.mustOp(protocol.OpTalkDown)
		r.device.ChangeDefault()
		r.wait(3 * followInterval)
		must.Equal(t, r.device.Followed(), false)
		r.mustOp(protocol.OpTalkUp)
		r.mustOp(protocol.OpTalkDown)
		must.Equal(t, r.device.Followed(), true)
	})
}

func TestStandbyFollowsTheDefaultAndWarnsOfBluetooth(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		r.wait(time.Minute)
		r.bluetooth.Store(true)
		r.device.ChangeDefault()
		r.wait(followInterval)
		must.Equal(t, r.device.Followed(), true)
		must.Equal(t, r.notice(), notices.WakeBluetooth)
	})
}
