package call

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/testkit/fakeprovider"
	"earshot/internal/testkit/must"
	"earshot/internal/view"
	"earshot/providers"
)

func TestACallPassesThroughEachState(t *testing.T) {
	withRig(t, fakeprovider.Delegating, func(r *rig) {
		r.begin(view.ModeHandsFree)
		r.do(func() { r.call.End(nil) })
		must.Equal(r.t, r.states, []view.CallState{
			view.CallPreparing, view.CallAcquiringMic, view.CallNegotiating, view.CallConnected, view.CallClosing, view.CallEnded,
		})
		must.Equal(r.t, r.manager.View().State, view.CallIdle)
		must.Equal(r.t, r.seen().Closed, true)
	})
}

func TestARequestIDMakesAStartIdempotentAndCancellable(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		request := r.request(view.ModeHandsFree)
		request.ID = "early"
		r.do(func() { r.manager.Cancel("early") })
		must.Code(r.t, r.start(request), view.CallCancelled)

		request.ID = "twice"
		must.Code(r.t, r.start(request), "")
		must.Code(r.t, r.start(request), "")
		must.Code(r.t, r.start(r.request(view.ModeHold)), view.CallActive)
		must.Equal(r.t, len(r.provider.Conns()), 1)

		r.do(func() { r.manager.Cancel("another") })
		must.Equal(r.t, r.call.Ending(), false)
		r.do(func() { r.manager.Cancel("twice") })
		must.Equal(r.t, r.call.state, view.CallEnded)
		must.Code(r.t, r.start(request), view.CallCancelled)
	})
}

func TestEachFailureEndsTheCallWithItsFirstCause(t *testing.T) {
	for name, row := range map[string]struct {
		before, during func(*rig)
		want           view.Code
	}{
		"no microphone": {before: func(r *rig) { r.device.Unplug() }, want: view.LiveMicNotFound},
		"no speaker":    {before: func(r *rig) { r.speaker.Unplug() }, want: view.LiveSpeakerNotFound},
		"refused":       {before: func(r *rig) { r.provider.Refuse(view.LiveAuthRequired.Err()) }, want: view.LiveAuthRequired},
		"never answers": {before: func(r *rig) { r.provider.HoldDial() }, want: view.LiveNetwork},
		"unplugged":     {during: func(r *rig) { r.device.Unplug() }, want: view.LiveMicLost},
		"speaker lost":  {during: func(r *rig) { r.speaker.Unplug() }, want: view.LiveSpeakerLost},
		"dropped, then unplugged": {during: func(r *rig) {
			r.emit(providers.Closed{Err: view.LiveRateLimited.Err()})
			r.device.Unplug()
		}, want: view.LiveRateLimited},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, exact, func(r *rig) {
				if row.before != nil {
					row.before(r)
				}
				r.begin(view.ModeHandsFree)
				if row.during != nil {
					row.during(r)
				}
				r.wait(dialLimit + time.Second)
				must.Equal(r.t, r.causes, []view.Code{row.want})
				must.Equal(r.t, r.call.state, view.CallFailed)
				must.Equal(r.t, r.device.IsOpen(), false)
			})
		})
	}
}

func TestIdleTimeDoesNotCountWhileTheAgentWorks(t *testing.T) {
	withRig(t, fakeprovider.Dictation, func(r *rig) {
		r.engaged = true
		r.begin(view.ModeHold)
		r.wait(200 * time.Second)
		must.Equal(r.t, r.causes, nil)
		r.do(func() { r.engaged = false })
		r.wait(90 * time.Second)
		must.Equal(r.t, r.causes, []view.Code{view.CallIdleEnded})
	})
}

func TestACallEndsAtItsLimit(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		request := r.request(view.ModeHold)
		request.Line.Limit = time.Minute
		must.Code(r.t, r.start(request), "")
		r.wait(time.Minute)
		must.Equal(r.t, r.causes, []view.Code{view.CallLimit})
	})
}

func TestAReleaseThatHangsIsReported(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(view.ModeHold)
		finish := r.device.HangClose()
		r.do(func() { r.call.End(nil) })
		r.wait(1100 * time.Millisecond)
		must.Equal(r.t, r.notices, []view.Code{view.LiveMicQuarantined})
		finish()
	})
}

func TestEndedDictationStillDeliversItsWordsBeforeTheNextCalls(t *testing.T) {
	withRig(t, fakeprovider.Dictation, func(r *rig) {
		r.begin(view.ModeHold)
		r.do(r.call.Press)
		r.wait(time.Second)
		r.do(func() { r.call.End(nil) })
		first := r.provider.Last()

		r.begin(view.ModeHold)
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

func TestHangingUpOnAVoiceModelSendsNoBacklog(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		release := r.provider.HoldDial()
		r.begin(view.ModeHandsFree)
		r.sound(7, time.Second)
		r.do(func() { r.call.End(nil) })
		release()
		r.wait(time.Second)
		must.Equal(r.t, len(r.provider.Conns()), 0)
		must.Equal(r.t, slices.Contains(r.states, view.CallConnected), false)
	})
}

func TestAWakeBeginsWithItsPreludeAndHangsUpIfNobodySpeaks(t *testing.T) {
	for _, spoken := range []bool{false, true} {
		withRig(t, exact, func(r *rig) {
			release := r.provider.HoldDial()
			request := r.request(view.ModeHandsFree)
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
