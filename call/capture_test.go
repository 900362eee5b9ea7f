package call

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestOnlyAudioCapturedWhileTheKeyIsDownLeaves(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.sound(1, time.Second)
		r.hold(2, time.Second)
		r.sound(3, time.Second)
		r.hold(4, 500*time.Millisecond)
		r.sound(5, time.Second)
		seen := r.seen()
		must.Equal(r.t, slices.Compact(slices.Clone(seen.Audio)), []int16{2, 4})
		must.Near(r.t, lengthOf(seen.Audio, 2), time.Second+inputLatency, 5*time.Millisecond)
		must.Equal(r.t, seen.Holds, []string{"hold-1", "hold-2"})
		must.Equal(r.t, seen.EndedHolds, 2)
	})
}

func TestSpeechIsKeptInOrderWhileTheProviderConnects(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		release := r.provider.HoldDial()
		r.begin(protocol.ModeHold)
		r.hold(1, time.Second)
		r.hold(2, time.Second)
		must.Equal(r.t, r.manager.View().Transcribing, true)
		r.wait(20 * time.Second)
		release()
		r.wait(time.Millisecond)
		must.Equal(r.t, slices.Compact(slices.Clone(r.seen().Audio)), []int16{1, 2})
		must.Near(r.t, lengthOf(r.seen().Audio, 1), time.Second+inputLatency, frameLength)

		// Finals that come out of order are delivered in capture order.
		r.emit(final("hold-2", "two"), final("hold-1", "one"))
		must.Equal(r.t, r.texts(), [][]string{{"one"}, {"two"}})
		must.Equal(r.t, r.followed, []bool{true, false})
	})
}

func TestNothingLeavesWhileMuted(t *testing.T) {
	for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
		withRig(t, exact, func(r *rig) {
			r.sample.Store(1)
			r.begin(mode)
			r.do(r.call.Press)
			r.wait(time.Second)
			r.do(func() { r.call.SetMuted(true) })
			r.sound(2, time.Second)
			must.Equal(r.t, r.manager.View().Listening, false)
			r.sound(3, frameLength)
			r.do(func() { r.call.SetMuted(false) })
			r.wait(time.Second)
			must.Equal(r.t, r.manager.View().Listening, true)
			must.Equal(r.t, slices.Compact(slices.Clone(r.seen().Audio)), []int16{1, 3})
			if mode == protocol.ModeHandsFree {
				must.Equal(r.t, r.seen().Mutes, []bool{true, false})
			}
		})
	}
}

func TestAHoldEndsEvenIfNoFrameComes(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.do(func() { r.call.SetMuted(true) })
		r.hold(1, time.Second)
		r.wait(time.Second)
		must.Equal(r.t, r.seen().EndedHolds, 1)
		must.Equal(r.t, len(r.seen().Audio), 0)
		must.Equal(r.t, r.notices, []notices.Code{notices.CallMuted})
	})
}

func TestAStrayTapLeavesNoCall(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.hold(0, 50*time.Millisecond)
		must.Equal(r.t, r.call.state, protocol.CallEnded)
		must.Equal(r.t, r.device.IsOpen(), false)
	})
}

func TestAHoldIsCapped(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.do(func() { r.call.SetMuted(true) }) // spares the test five minutes of audio
		r.do(r.call.Press)
		r.wait(holdLimit + time.Second)
		must.Equal(r.t, r.seen().EndedHolds, 1)
		must.Equal(r.t, r.notices, []notices.Code{notices.CallMuted, notices.HoldLimit})
	})
}

func TestWithoutEchoCancellationTheMicrophoneIsSilentDuringPlayback(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.sample.Store(1)
		r.begin(protocol.ModeHandsFree)
		r.wait(time.Second)
		r.emit(reply("a", time.Second))
		r.sound(2, time.Second+echoTail/2)
		r.sound(3, time.Second)
		must.Equal(r.t, slices.Compact(slices.Clone(r.seen().Audio)), []int16{1, 0, 3})
		must.Equal(r.t, r.manager.View().HalfDuplex, true)
		must.Equal(r.t, r.notices, []notices.Code{notices.HalfDuplex})
	})
}

func TestFramesThatArriveInABurstKeepTheirPlace(t *testing.T) {
	var clock frameClock
	start := time.Unix(100, 0)
	clock.end(start)
	stalled := start.Add(100 * time.Millisecond)
	for i := 1; i <= 5; i++ {
		must.Near(t, clock.end(stalled).Sub(start), time.Duration(i)*frameLength, time.Millisecond)
	}
	// After a real gap, the stream is not dated further back than a stall could explain.
	must.Equal(t, clock.end(start.Add(time.Minute)), start.Add(time.Minute-longestStall))
}
