package openai

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
)

func BenchmarkMessageScaling(b *testing.B) {
	conntest.MessageScaling(b, parseError, `{"type":"conversation.item.input_audio_transcription.completed","transcript":"%s"}`)
}

func BenchmarkFragmentScaling(b *testing.B) {
	// Each fragment is the delta of one more event like next.
	compare := func(name string, next serverEvent, before ...serverEvent) {
		conntest.FragmentScaling(b, name, func(fragments []string) <-chan providers.Event {
			c := newConn(new(script), &provider{vendor: openAI}, providers.Setup{Mode: protocol.ModeHold}, transport.DeadlinesOf(b.Context()), transport.NewLog("openai"))
			must.Code(b, c.BeginHold("hold"), "")
			take := func(event *serverEvent) {
				_ = c.Step(func() error { return handlers[event.Type](c, event) }) // a failure would show in the text
			}
			for i := range before {
				take(&before[i])
			}
			for _, fragment := range fragments {
				next.Delta = fragment
				take(&next)
			}
			c.Fail(transport.Malformed())
			return c.Events()
		})
	}
	reply := func(item string) serverEvent {
		return serverEvent{Type: "response.output_text.delta", ResponseID: "reply", ItemID: item, Delta: "First."}
	}
	started := func(item string) serverEvent {
		return serverEvent{Type: "input_audio_buffer.speech_started", ItemID: item}
	}
	words := func(item string) serverEvent {
		return serverEvent{Type: transcriptEvent + "delta", ItemID: item, Delta: "First."}
	}
	compare("reply", reply("a"))
	compare("second item of a reply", reply("b"), reply("a"))
	compare("transcript", words("a"), started("a"))
	compare("middle part of a hold", words("b"), started("a"), words("a"), started("b"), started("c"))
}
