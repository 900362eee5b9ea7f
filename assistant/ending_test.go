package assistant

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestAHandsFreeCallThatEndsByItselfSaysWhy(t *testing.T) {
	for cause, happen := range map[notices.Code]func(*voiceRig){
		notices.CallIdleEnded: func(v *voiceRig) { v.wait(90 * time.Second) },
		notices.LiveMicLost:   func(v *voiceRig) { v.device.Unplug() },
		notices.CallRebound:   func(v *voiceRig) { v.pickBinding("second", fakeprovider.Tools) },
	} {
		for _, when := range []store.Speak{store.SpeakHandsFree, store.SpeakAlways, store.SpeakAsked} {
			withVoice(t, fakeprovider.Dictation, when, func(v *voiceRig, _ *agent) {
				v.goHandsFree()
				v.speak(task)
				happen(v)
				if when == store.SpeakAsked {
					v.says("")
					must.Equal(t, v.alerts, []notices.Code{cause})
				} else {
					v.says(cause.Sentence())
					must.Equal(t, v.posted, []notices.Code{cause})
				}
				must.Equal(t, v.Snapshot().Notice.Code, cause)
				must.Equal(t, len(v.alerts)+len(v.posted)+len(v.chimes), 1)
			})
		}
	}
}

func TestAnEndThatNeedsNoReasonOnlyChimes(t *testing.T) {
	for _, end := range []func(*voiceRig){
		func(v *voiceRig) { v.op(protocol.OpCallEnd) },
		func(v *voiceRig) { v.speak("Stop listening.") },
		func(v *voiceRig) { v.wait(91 * time.Second) },
	} {
		withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, _ *agent) {
			v.goHandsFree()
			end(v)
			v.says("")
			must.Equal(t, v.chimes, []notices.Tone{notices.ToneInfo})
			must.Equal(t, len(v.alerts)+len(v.posted), 0)
		})
	}
}

func TestDictationByKeyEndsUnheard(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, _ *agent) {
		v.hold(task)
		v.wait(2 * time.Minute)
		v.says("")
		must.Equal(t, v.Snapshot().Call.State, protocol.CallIdle)
		must.Equal(t, len(v.alerts)+len(v.posted)+len(v.chimes), 0)
	})
}
