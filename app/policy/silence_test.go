package policy

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func (r *rig) setSystemMute(muted bool) {
	r.device.SetMuted(muted)
	r.loudness.Store(map[bool]int32{false: roomNoise}[muted])
}

func TestAMutedMicrophoneIsReportedUntilSoundComes(t *testing.T) {
	for _, start := range []protocol.Op{protocol.OpTalkDown, protocol.OpCallStart} {
		withRig(t, func(r *rig) {
			r.setSystemMute(true)
			r.mustOp(start)
			r.wait(muteCheckDelay)
			must.Equal(t, r.notice(), notices.LiveMicMuted)

			r.setSystemMute(false)
			r.wait(100 * time.Millisecond)
			must.Equal(t, r.notice(), "")

			r.setSystemMute(true)
			r.wait(muteCheckDelay + muteCheckInterval)
			must.Equal(t, r.notice(), notices.LiveMicMuted)
			r.wantCall()
		})
	}
}

func TestASilentHoldIsReportedUnlessItWasBrief(t *testing.T) {
	for length, want := range map[time.Duration]notices.Code{300 * time.Millisecond: "", time.Second: notices.LiveMicSilent} {
		withRig(t, func(r *rig) {
			r.loudness.Store(0)
			r.mustOp(protocol.OpTalkDown)
			r.wait(length)
			must.Equal(t, r.notice(), "")
			r.mustOp(protocol.OpTalkUp)
			must.Equal(t, r.notice(), want)
		})
	}
}

func TestLongSilenceIsReportedWhileListening(t *testing.T) {
	for start, limit := range map[protocol.Op]time.Duration{protocol.OpTalkDown: silentHoldLimit, protocol.OpCallStart: silentCallLimit} {
		withRig(t, func(r *rig) {
			r.loudness.Store(0)
			r.mustOp(start)
			r.wait(limit - time.Second)
			must.Equal(t, r.notice(), "")
			r.wait(time.Second + muteCheckInterval)
			must.Equal(t, r.notice(), notices.LiveMicSilent)
		})
	}
}

// A microphone with a noise gate gives nothing in a pause.
func TestAPauseIsNoFault(t *testing.T) {
	withRig(t, func(r *rig) {
		r.mustOp(protocol.OpTalkDown)
		r.loudness.Store(0)
		r.wait(time.Minute)
		r.mustOp(protocol.OpTalkUp)
		must.Equal(t, r.notice(), "")
	})
}

func TestSilenceDoesNotHideWhyACallEnded(t *testing.T) {
	withRig(t, func(r *rig) {
		r.loudness.Store(0)
		r.mustOp(protocol.OpTalkDown)
		r.wait(time.Second)
		r.run(r.device.Unplug)
		must.Equal(t, r.notice(), notices.LiveMicLost)
	})
}
