package call

import (
	"strconv"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
)

func TestACallEndsOnceItIsTooFarBehind(t *testing.T) {
	for name, c := range map[string]struct {
		mode  protocol.CallMode
		limit int
		step  func(c *Call, id string)
	}{
		"tool calls":           {protocol.ModeHandsFree, toolCallsPerCall, func(c *Call, id string) { c.admit(id) }},
		"events during a hold": {protocol.ModeHold, withheldLimit, func(c *Call, id string) { c.Press(); c.handle(providers.ReplyDone{Reply: id}) }},
		"turns without text": {protocol.ModeHandsFree, pendingLimit, func(c *Call, id string) {
			c.handle(providers.SpeechStarted{Utterance: id, Late: true})
			c.turns.pending[len(c.turns.pending)-1].sealed = true
		}},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, exact, func(r *rig) {
				r.begin(c.mode)
				r.do(func() {
					for i := range c.limit {
						c.step(r.call, strconv.Itoa(i))
					}
				})
				must.Equal(t, r.causes, nil)
				r.do(func() { c.step(r.call, "one more") })
				must.Equal(t, r.causes, []notices.Code{notices.CallOverloaded})
			})
		})
	}
}

func TestWhatWaitsForTheProviderIsBounded(t *testing.T) {
	const rate = 100
	q := newSendQueue(rate)
	for range backlogMessages {
		must.Code(t, q.message(providers.Conn.EndHold), "")
	}
	must.Code(t, q.message(providers.Conn.EndHold), notices.CallOverloaded)
	must.Code(t, q.audio(make([]int16, backlogSeconds*rate)), "")
	must.Code(t, q.audio(make([]int16, 1)), "")
	must.Code(t, q.audio(make([]int16, 1)), notices.CallOverloaded)
}
