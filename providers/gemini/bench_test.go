package gemini

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

func BenchmarkMessageScaling(b *testing.B) { conntest.MessageScaling(b, parseError, wordsMessage) }

func BenchmarkFragmentScaling(b *testing.B) {
	conntest.FragmentScaling(b, "reply", func(fragments []string) <-chan providers.Event {
		c := newConn(b.Context(), dialer{}, modelNamed(defaultModel), protocol.ModeHold)
		for _, fragment := range fragments {
			message := serverMessage{Content: serverContent{Output: transcription{Text: fragment}}}
			_ = c.Step(func() error { return c.handle(message) }) // a failure would show in the text
		}
		c.Fail(transport.Malformed())
		return c.Events()
	})
}
