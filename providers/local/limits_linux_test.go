package local

import (
	"slices"
	"testing"

	"earshot/internal/testkit/must"
	"earshot/internal/view"
	"earshot/providers"
	"earshot/providers/local/internal/whisper"
)

func TestTooMuchWaitingSpeechEndsTheCall(t *testing.T) {
	r := scripted(t, func(request asked) whisper.Result {
		<-request.Context().Done()
		return whisper.Result{}
	})
	r.dial(view.ModeHold)
	speech := sentence(t, 0)[whisper.Rate : 6*whisper.Rate]
	r.begin("long", slices.Repeat(speech, maxBacklog/(5*second)+2))
	must.Equal(t, r.final().Unsure, true)
	closed, _ := r.next().(providers.Closed)
	must.Code(t, closed.Err, view.RecogniserBehind)
}
