package call

import (
	"context"
	"errors"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech/sample"
	"earshot/test/testkit/must"
)

const fallbackTime = 3 * time.Second

// beginWithFallback starts a call whose local recogniser takes a while to give text or fail. asked counts its uses.
func (r *rig) beginWithFallback(text string, err error) (asked *int) {
	asked = new(int)
	request := r.request(protocol.ModeHold)
	request.Line.Fallback = func(ctx context.Context, pcm []int16, rate int) (string, error) {
		*asked++
		must.Equal(r.t, rate == mic.Rate && len(pcm) >= len(sample.Speech(rate)), true)
		select {
		case <-time.After(fallbackTime):
			return text, err
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	must.Code(r.t, r.start(request), "")
	return asked
}

// speak holds the talk key over a real sentence, and leaves it down.
func (r *rig) speak() {
	r.do(r.call.Press)
	r.wait(100 * time.Millisecond)
	speech := sample.Speech(mic.Rate)
	r.speech.Store(&speech)
	r.wait(3 * time.Second)
}

func (r *rig) holdSpeech() {
	r.speak()
	r.do(r.call.Release)
	r.wait(inputLatency + frameLength)
}

var firstLost = providers.Transcript{Utterance: "hold-1", Final: true, Unsure: true}

func TestAHoldWithoutATranscriptIsRecognisedLocallyInItsPlace(t *testing.T) {
	for name, ending := range map[string]func(*rig){
		"failed":   func(r *rig) { r.emit(firstLost) },
		"empty":    func(r *rig) { r.emit(final("hold-1", "")) },
		"no event": func(r *rig) { r.wait(transcriptWait - 2*time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, exact, func(r *rig) {
				asked := r.beginWithFallback("but keep the data", nil)
				r.holdSpeech()
				r.holdSpeech()
				r.emit(final("hold-2", "send it"))
				ending(r)
				r.do(func() {
					must.Equal(r.t, []bool{r.call.Unjudged(""), r.manager.View().Transcribing}, []bool{true, true})
				})
				r.wait(fallbackTime)
				must.Equal(r.t, r.texts(), [][]string{{"but keep the data"}, {"send it"}})
				must.Equal(r.t, []bool{r.turns[0].HeardLocally, r.turns[0].Unsure, r.turns[1].HeardLocally}, []bool{true, true, false})
				must.Equal(r.t, *asked, 1)
			})
		})
	}
}

func TestWordsOutliveAFailedCall(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		release := r.provider.HoldDial()
		r.provider.Refuse(notices.LiveAuthRequired.Err())
		r.beginWithFallback("fix the test", nil)
		r.speak()
		release()
		r.wait(fallbackTime + time.Second)
		must.Equal(r.t, r.causes, []notices.Code{notices.LiveAuthRequired})
		must.Equal(r.t, r.texts(), [][]string{{"fix the test"}})
		must.Equal(r.t, r.call.state, protocol.CallFailed)
	})
}

func TestAFallbackThatFailsLeavesTheTurnUnsure(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.beginWithFallback("", errors.New("no model"))
		r.holdSpeech()
		r.emit(firstLost)
		r.wait(fallbackTime)
		must.Equal(r.t, r.texts(), [][]string{{""}})
		must.Equal(r.t, []bool{r.turns[0].HeardLocally, r.turns[0].Unsure}, []bool{false, true})
	})
}

func TestNeitherSilenceNorAHangUpIsRecognised(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		asked := r.beginWithFallback("invented", nil)
		r.hold(0, time.Second)
		r.emit(firstLost)
		r.holdSpeech()
		r.do(func() { r.call.End(notices.None) })
		r.wait(time.Second)
		must.Equal(r.t, r.texts(), [][]string{{""}, {""}})
		must.Equal(r.t, *asked, 0)
	})
}

func TestQuittingCutsTheFallbackShort(t *testing.T) {
	withRig(t, exact, func(r *rig) {
		r.beginWithFallback("too late", nil)
		r.holdSpeech()
		r.emit(firstLost)
		r.do(func() { r.manager.Shutdown(time.Second) })
		r.wait(time.Second)
		must.Equal(r.t, r.call.state, protocol.CallEnded)
	})
}
