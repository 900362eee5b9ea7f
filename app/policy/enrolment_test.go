package policy

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

var enrol = protocol.Command{Op: protocol.OpWakeEnroll, Text: "hey there"}

func (r *rig) testMicrophone() (result *notices.Code) {
	result = new(pending)
	r.run(func() {
		r.TestMicrophone(r.t.Context(), func(float64) {}, func(err error) { *result = notices.CodeOf(err) })
	})
	return result
}

func TestAnEnrolmentTakesTheMicrophoneAndStandbyResumesWithItsModel(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		result := r.start(enrol)
		r.wantMic(protocol.MicEnrolment)
		must.Equal(t, r.shown.Enrolment.Phrase, "hey there")
		r.sayPhrase()
		must.Equal(t, len(r.local.Conns()), 0)
		must.Equal(t, *result, pending)

		r.enrolmentResult <- nil
		r.wait(time.Second)
		must.Equal(t, *result, "")
		must.Equal(t, r.notice(), notices.WakeEnrolled)
		must.Equal(t, r.shown.Enrolment, nil)
		must.Equal(t, len(r.detectorsLoaded()), 2)
		r.sayPhrase()
		r.wantCall()
	})
}

func TestAFailedEnrolmentLeavesStandbyItsOldModel(t *testing.T) {
	withRig(t, func(r *rig) {
		r.standBy()
		result := r.start(enrol)
		r.enrolmentResult <- notices.WakeTakeSilent.Err()
		r.wait(time.Second)
		must.Equal(t, *result, notices.WakeTakeSilent)
		must.Equal(t, len(r.detectorsLoaded()), 1)
		r.wantMic(protocol.MicStandby)
	})
}

func TestAnEnrolmentEndsDictationThatIsBetweenPresses(t *testing.T) {
	withRig(t, func(r *rig) {
		r.dictate("Some words.")
		r.start(enrol)
		r.wantMic(protocol.MicEnrolment)
		must.Equal(t, r.local.Last().Seen().Closed, true)
		must.Equal(t, r.shown.Draft.Text, "Some words.")
	})
}

func TestAMicrophoneInUseIsNotLent(t *testing.T) {
	for op, holder := range map[protocol.Op]protocol.MicState{
		protocol.OpCallStart: protocol.MicCall, protocol.OpTalkDown: protocol.MicCall, protocol.OpWakeEnroll: protocol.MicEnrolment,
	} {
		t.Run(string(op), func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.op(op)
				must.Equal(t, *r.start(enrol), notices.LiveMicBusy)
				must.Equal(t, *r.testMicrophone(), notices.LiveMicBusy)
				r.wantMic(holder)
			})
		})
	}
}

func TestAnEnrolmentNeedsAView(t *testing.T) {
	withRig(t, func(r *rig) {
		r.loseViews()
		must.Equal(t, *r.start(enrol), notices.CallInvisible)
		must.Equal(t, r.device.Opened(), nil)
	})
}

func TestABorrowedMicrophoneIsTakenBack(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"lock or suspend": func(r *rig) { r.run(func() { r.SetAway(true) }) },
		"quit":            func(r *rig) { r.run(func() { r.Quit() }) },
		"end":             func(r *rig) { r.op(protocol.OpCallEnd) },
		"dismiss":         func(r *rig) { r.op(protocol.OpDismiss) },
	} {
		t.Run(name+"/enrolment", func(t *testing.T) {
			withRig(t, func(r *rig) {
				result := r.start(enrol)
				r.wantMic(protocol.MicEnrolment)
				end(r)
				r.wantMic(protocol.MicFree)
				must.Equal(t, *result, notices.WakeCancelled)
			})
		})
		t.Run(name+"/microphone test", func(t *testing.T) {
			withRig(t, func(r *rig) {
				result := r.testMicrophone()
				r.wantMic(protocol.MicEnrolment)
				end(r)
				r.wantMic(protocol.MicFree)
				must.Equal(t, *result, notices.MicNoSpeech)
			})
		})
	}
}

func TestADismissedEnrolmentStaysOnShowUntilItHasStopped(t *testing.T) {
	withRig(t, func(r *rig) {
		r.start(enrol)
		var stopping protocol.Snapshot
		r.run(func() {
			r.Do(t.Context(), protocol.Command{Op: protocol.OpDismiss}, func(protocol.Reply, error) {})
			stopping = r.Settle()
		})
		must.Equal(t, stopping.Enrolment != nil && !stopping.Dismissed, true)
		must.Equal(t, r.shown.Enrolment, nil)
	})
}

func TestAMicrophoneTestGivesUpOnSilence(t *testing.T) {
	withRig(t, func(r *rig) {
		result := r.testMicrophone()
		r.wait(micTestLimit - time.Second)
		must.Equal(t, *result, pending)
		r.wait(time.Second)
		must.Equal(t, *result, notices.MicNoSpeech)
		r.wantMic(protocol.MicFree)
	})
}
