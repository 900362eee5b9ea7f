package local

import (
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/local/internal/whisper"
	"earshot/test/testkit/must"
)

func TestTooMuchWaitingSpeechEndsTheCall(t *testing.T) {
	r := scripted(t, func(asked) whisper.Result { return whisper.Result{} })
	r.dial(protocol.ModeHold)
	// Put there directly, because listening to ten minutes is slow.
	must.Code(t, r.conn.(*conn).do(func(d *dictation) {
		d.beginHold("long")
		d.open.last().frames = make([]frame, maxBacklog+1)
	}), "")
	must.Equal(t, r.final().Utterance, "long")
	closed, _ := r.next().(providers.Closed)
	must.Code(t, closed.Err, notices.RecogniserBehind)
}
