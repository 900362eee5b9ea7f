package speech

import (
	"testing"
	"time"

	"earshot/internal/testkit/must"
	"earshot/internal/view"
)

func TestHoldsThatWaitAreBounded(t *testing.T) {
	track(t, view.ModeHold, true, func(r *rig) {
		r.hold("first", time.Second)
		r.begin("second")
		must.Code(t, r.Audio(make([]int16, maxWaiting/time.Second*rate)), "")
		must.Code(t, r.Audio(make([]int16, rate/50)), view.LiveNetwork)
	})
}
