package call

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestACallPassesThroughEachState(t *testing.T) {
	withRig(t, fakeprovider.Delegating, func(r *rig) {
		r.begin(protocol.ModeHandsFree)
		r.do(func() { r.call.End(notices.None) })
		must.Equal(r.t, r.states, []protocol.CallState{
			protocol.CallPreparing, protocol.CallAcquiringMic, protocol.CallNegotiating, protocol.CallConnected, protocol.CallClosing, protocol.CallEnded,
		})
		must.Equal(r.t, r.manager.View().State, protocol.CallIdle)
		must.Equal(r.t, r.seen().Closed, true)
	})
}

func TestARequestIDMakesAStartIdempotentAndCancellable(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		request := r.request(protocol.ModeHandsFree)
		request.ID = "early"
		r.do(func() { r.manager.Cancel("early") })
		must.Code(r.t, r.start(request), notices.CallCancelled)

		request.ID = "twice"
		must.Code(r.t, r.start(request), "")
		must.Code(r.t, r.start(request), "")
		must.Code(r.t, r.start(r.request(protocol.ModeHold)), notices.CallActive)
		must.Equal(r.t, len(r.provider.Conns()), 1)

		r.do(func() { r.manager.Cancel("another") })
		must.Equal(r.t, r.call.Ending(), false)
		r.do(func() { r.manager.Cancel("twice") })
		must.Equal(r.t, r.call.state, protocol.CallEnded)
		must.Code(r.t, r.start(request), notices.CallCancelled)
	})
}

func TestEachFailureEndsTheCallWithItsFirstCause(t *testing.T) {
	for name, row := range map[string]struct {
		before, during func(*rig)
		want           notices.Code
	}{
		"no microphone": {before: func(r *rig) { r.device.Unplug() }, want: notices.LiveMicNotFound},
		"no speaker":    {before: func(r *rig) { r.speaker.Unplug() }, want: notices.LiveSpeakerNotFound},
		"refused":       {before: func(r *rig) { r.provider.Refuse(notices.LiveAuthRequired.Err()) }, want: notices.LiveAuthRequired},
		"never answers": {before: func(r *rig) { r.provider.HoldDial() }, want: notices.LiveNetwork},
		"unplugged":     {during: func(r *rig) { r.device.Unplug() }, want: notices.LiveMicLost},
		"speaker lost":  {during: func(r *rig) { r.speaker.Unplug() }, want: notices.LiveSpeakerLost},
		"dropped, then unplugged": {during: func(r *rig) {
			r.emit(providers.Closed{Err: notices.LiveRateLimited.Err()})
			r.device.Unplug()
		}, want: notices.LiveRateLimited},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, exact, func(r *rig) {
				if row.before != nil {
					row.before(r)
				}
				r.begin(protocol.ModeHandsFree)
				if row.during != nil {
					row.during(r)
				}
				r.wait(dialLimit + time.Second)
				must.Equal(r.t, r.causes, []notices.Code{row.want})
				must.Equal(r.t, r.call.state, protocol.CallFailed)
				must.Equal(r.t, r.device.IsOpen(), false)
			})
		})
	}
}

func TestIdleTimeDoesNotCountWhileTheAgentWorks(t *testing.T) {
	withRig(t, fakeprovider.Dictation, func(r *rig) {
		r.engaged = true
		r.begin(protocol.ModeHold)
		r.wait(200 * time.Second)
		must.Equal(r.t, r.causes, nil)
		r.do(func() { r.engaged = false })
		r.wait(90 * time.Second)
		must.Equal(r.t, r.causes, []notices.Code{notices.CallIdleEnded})
	})
}

func TestACallEndsAtItsLimit(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		request := r.request(protocol.ModeHold)
		request.Line.Limit = time.Minute
		must.Code(r.t, r.start(request), "")
		r.wait(time.Minute)
		must.Equal(r.t, r.causes, []notices.Code{notices.CallLimit})
	})
}

func TestAReleaseThatHangsIsReported(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		finish := r.device.HangClose()
		r.do(func() { r.call.End(notices.None) })
		r.wait(1100 * time.Millisecond)
		must.Equal(r.t, r.notices, []notices.Code{notices.LiveMicQuarantined})
		finish()
	})
}

func TestEndedDictationStillDeliversItsWordsBeforeTheNextCalls(t *testing.T) {
	withRig(t, fakeprovider.Dictation, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.do(r.call.Press)
		r.wait(time.Second)
		r.do(func() { r.call.End(notices.None) })
		first := r.provider.Last()

		r.begin(protocol.ModeHold)
		r.hold(5, time.Second)
		must.Equal(r.t, len(r.provider.Conns()), 1)
		must.Equal(r.t, first.Seen().EndedHolds, 1)

		r.emit(final("hold-1", "first"))
		must.Equal(r.t, first.Seen().Closed, true)
		if got := len(r.seen().Audio); got < 15000 {
			r.t.Errorf("the second call sent %d samples of its one second", got)
		}
		r.emit(final("hold-1", "second"))
		must.Equal(r.t, r.texts(), [][]string{{"first"}, {"second"}})
		must.Equal(r.t, []bool{r.turns[0].Late, r.turns[1].Late}, []bool{true, false})
	})
}

func TestAModelOnThisComputerIsNotMeteredAndGetsTheLastWords(t *testing.T) {
	withRig(t, fakeprovider.Offline, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.hold(5, time.Second)
		r.do(func() {
			view := r.manager.View()
			must.Equal(r.t, []bool{view.Metered, view.VoiceOnly, r.call.BetweenPresses()}, []bool{false, true, false})
			r.call.End(notices.None)
		})
		r.wait(transcriptWait / 2)
		r.emit(final("hold-1", "last words"))
		must.Equal(r.t, r.texts(), [][]string{{"last words"}})
	})
}

func TestHangingUpOnAVoiceModelSendsNoBacklog(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		release := r.provider.HoldDial()
		r.begin(protocol.ModeHandsFree)
		r.sound(7, time.Second)
		r.do(func() { r.call.End(notices.None) })
		release()
		r.wait(time.Second)
		must.Equal(r.t, len(r.provider.Conns()), 0)
		must.Equal(r.t, slices.Contains(r.states, protocol.CallConnected), false)
	})
}

func TestAWakeBeginsWithItsPreludeAndHangsUpIfNobodySpeaks(t *testing.T) {
	for _, spoken := range []bool{false, true} {
		withRig(t, exact, func(r *rig) {
			release := r.provider.HoldDial()
			request := r.request(protocol.ModeHandsFree)
			request.Prelude = func() []int16 { return slices.Repeat([]int16{7}, mic.Rate/2) }
			r.engaged = true
			must.Code(t, r.start(request), "")
			r.sound(8, 2*time.Second)
			release()
			r.wait(time.Second)
			must.Equal(t, slices.Compact(slices.DeleteFunc(slices.Clone(r.seen().Audio), func(s int16) bool { return s == 0 })), []int16{7, 8})
			must.Equal(t, lengthOf(r.seen().Audio, 7), time.Second/2)
			if spoken {
				r.emit(providers.SpeechStarted{Utterance: "a"}, final("a", "add a test"))
			}
			r.wait(2 * wakeIdle)
			must.Equal(t, r.call.Ending(), !spoken)
		})
	}
}
