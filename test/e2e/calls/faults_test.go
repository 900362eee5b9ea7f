package calls_test

import (
	"slices"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

func TestEachFaultEndsInOneRightCode(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, c *caller) {
		c.Run("draft", "set", first)
		faults := []voicelab.Fault{
			voicelab.BadKey, voicelab.TooManyRequests, voicelab.NoICE, voicelab.Malformed, voicelab.Oversized, voicelab.Drop, voicelab.Stall,
		}
		for _, fault := range slices.DeleteFunc(faults, func(f voicelab.Fault) bool { return !c.server.Dialect.Plays(f) }) {
			t.Log(fault)
			c.Forget()
			if fault.AtHandshake() {
				c.server.Refuse(fault)
				c.op(protocol.OpCallStart)
			} else {
				c.server.Refuse("")
				c.startHandsFree()
				c.call.Break(fault)
			}
			c.AwaitNotice(fault.Code())
			must.Equal(t, c.awaitHangUp().Draft.Text, first)
			must.Equal(t, c.Notices(), []notices.Code{fault.Code()})
		}
	})
}
