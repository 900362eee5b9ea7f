package speech

import (
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestHoldsThatWaitAreBounded(t *testing.T) {
	track(t, protocol.ModeHold, true, func(r *rig) {
		r.hold("first", time.Second)
		r.begin("second")
		must.Code(t, r.Audio(make([]int16, maxWaiting/time.Second*rate)), "")
		must.Code(t, r.Audio(make([]int16, rate/50)), notices.LiveNetwork)
	})
}
