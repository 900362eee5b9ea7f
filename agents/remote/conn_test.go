package remote

import (
	"testing"
	"testing/synctest"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/test/testkit/must"
)

// A raise looks for the terminal that the report before Uncover's reply has named.
func TestAReplyWaitsUntilTheNewsBeforeItIsDealtWith(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, replies := newConn(), make(chan link.Report, 1)
		defer c.hangUp()
		c.pending[1] = replies
		go func() {
			c.receive(link.Report{Session: &agents.State{}})
			c.receive(link.Report{ReplyTo: 1})
		}()
		for _, want := range []int{0, 1} {
			<-c.reports
			synctest.Wait()
			must.Equal(t, len(replies), want)
		}
	})
}
