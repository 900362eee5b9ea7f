package codex

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
)

func BenchmarkMessageScaling(b *testing.B) { conntest.MessageScaling(b, parseError, wordsMessage) }

func BenchmarkFragmentScaling(b *testing.B) {
	call := func(play func(c *conn)) <-chan providers.Event {
		c := newConn(protocol.ModeHold, transport.DeadlinesOf(b.Context()))
		c.Post(func() {
			play(c)
			c.Check(transport.Malformed())
		})
		return c.Events()
	}
	conntest.FragmentScaling(b, "reply", func(fragments []string) <-chan providers.Event {
		return call(func(c *conn) {
			for _, fragment := range fragments {
				c.onModelWords(fragment)
			}
		})
	})
	conntest.FragmentScaling(b, "second turn of a hold", func(fragments []string) <-chan providers.Event {
		return call(func(c *conn) {
			must.Code(b, c.tracker.BeginHold("hold"), "")
			c.onUserWords("First.")
			c.onUserTurn("first", "First.")
			for _, fragment := range fragments {
				c.onUserWords(fragment)
			}
		})
	})
}
