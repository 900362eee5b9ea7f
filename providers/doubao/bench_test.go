package doubao

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

func BenchmarkMessageScaling(b *testing.B) { conntest.MessageScaling(b, parseError, wordsMessage) }

func BenchmarkFragmentScaling(b *testing.B) {
	sink := conntest.Sink(b)
	conntest.FragmentScaling(b, "reply", func(fragments []string) <-chan providers.Event {
		c := newConn(sink, config{}, providers.Setup{Mode: protocol.ModeHold}, transport.DeadlinesOf(b.Context()), transport.NewLog("doubao"))
		for _, fragment := range fragments {
			_ = c.Step(func() error { return c.handle(serverEvent{Type: textDelta, Delta: fragment}) }) // a failure would show in the text
		}
		c.Fail(transport.Malformed())
		return c.Events()
	})
}
