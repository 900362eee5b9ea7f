package call

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
)

func TestHandsFreeUtterancesAreTakenTogetherAcrossShortPauses(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHandsFree)
		r.emit(providers.SpeechStarted{Utterance: "a"}, final("a", "Send it."))
		r.wait(turnPause - 100*time.Millisecond)
		r.emit(providers.SpeechStarted{Utterance: "b"}, providers.Transcript{Utterance: "b", Text: "To the"})
		r.wait(5 * time.Second)
		must.Equal(r.t, r.call.Interim(), []string{"Send it.", "To the"})
		r.emit(providers.SpeechStopped{Utterance: "b"})
		r.wait(turnPause)
		r.emit(providers.SpeechStarted{Utterance: "c"}, final("c", "Next."), final("b", "To the logger."))
		r.wait(turnPause)
		must.Equal(r.t, r.texts(), [][]string{{"Send it.", "To the logger."}, {"Next."}})
	})
}

func TestATranscriptThatNeverBecomesFinalIsUnsure(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHold)
		r.do(r.call.Press)
		r.wait(time.Second)
		r.emit(final("hold-1", "send it")) // while the key is still down
		r.do(r.call.Release)
		r.wait(transcriptWait - time.Second)
		must.Equal(r.t, len(r.turns), 0)
		r.wait(time.Second)
		must.Equal(r.t, r.texts(), [][]string{{"send it"}})
		must.Equal(r.t, r.turns[0].Unsure, true)
	})
}

func TestWhichTurnsMayBeAnEcho(t *testing.T) {
	// Each step is half a second: v is a voice, p is playback, b is both. The provider reports the speech at the end.
	for steps, want := range map[string]bool{
		"vv.":          false,
		"pp..vv.":      false,
		"vv.pp":        false, // the reply began before the transcript came
		"pbv.":         true,
		"pp.":          true, // we heard no voice at all
		"pp........":   false,
		"b........v.":  false,
		"b.v.v.v.v.v.": true, // one long turn, reported only at its end
	} {
		var log voiceLog
		now := time.Unix(100, 0)
		for _, step := range steps {
			log.observe(step == 'v' || step == 'b', step == 'p' || step == 'b', now)
			now = now.Add(500 * time.Millisecond)
		}
		if got := log.claim(log.onset(now), now); got != want {
			t.Errorf("%q: overlapped = %v, want %v", steps, got, want)
		}
	}
}

func TestSpeechThatOnlyTheProviderHeardOverAReplyMayBeAnEcho(t *testing.T) {
	for _, bargeIn := range []providers.Event{providers.SpeechStarted{Utterance: "a"}, providers.Interrupted{}} {
		withRig(t, exact, func(r *rig) {
			r.begin(protocol.ModeHandsFree)
			r.emit(reply("r", time.Minute), bargeIn)
			r.wait(time.Second)
			r.do(func() { r.call.measured(reading{voiced: true}) }) // our own ears catch up after the tail
			r.wait(time.Second)
			r.emit(providers.SpeechStarted{Utterance: "a", Late: true}, final("a", "Send it."))
			r.wait(time.Second)
			must.Equal(r.t, r.turns[0].Overlapped, true)
		})
	}
}

func TestAnEchoIsMarkedEvenIfTheCallDrops(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHandsFree)
		r.emit(reply("r", time.Minute), providers.SpeechStarted{Utterance: "a"}, final("a", "Shall I send it?"))
		r.emit(providers.Closed{Err: notices.LiveNetwork.Err()})
		r.wait(time.Second)
		must.Equal(r.t, r.turns[0].Overlapped, true)
	})
}

func TestATurnIsStampedWithTheSessionItWasCapturedFor(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.begin(protocol.ModeHandsFree)
		r.do(func() {
			r.call.Follow("old")
			r.call.measured(reading{voiced: true})
			r.call.Follow("new")
		})
		must.Equal(r.t, []bool{r.call.Unjudged("old"), r.call.Unjudged("new")}, []bool{true, false})
		r.emit(providers.SpeechStarted{Utterance: "a"}, final("a", "One."))
		r.do(func() {
			r.call.measured(reading{})
			r.call.measured(reading{voiced: true})
		})
		r.emit(providers.SpeechStarted{Utterance: "b"}, final("b", "Two."))
		r.wait(turnPause + voiceOverrun)
		must.Equal(r.t, r.texts(), [][]string{{"One."}, {"Two."}})
		must.Equal(r.t, []string{r.turns[0].Session, r.turns[1].Session}, []string{"old", "new"})
	})
}
