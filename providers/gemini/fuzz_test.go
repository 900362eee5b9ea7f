package gemini

import (
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers/internal/conntest"
	"earshot/test/testkit/must"
)

// FuzzServerMessages takes one message a line.
func FuzzServerMessages(f *testing.F) {
	f.Add(`{"serverContent":{"inputTranscription":{"text":"send it","finished":true}}}
{"serverContent":{"modelTurn":{"parts":[{"inlineData":{"mimeType":"audio/pcm","data":"AAA="}}]},"outputTranscription":{"text":"Yes"}}}
{"toolCall":{"functionCalls":[{"id":"a","name":"submit","args":{}}]}}
{"toolCallCancellation":{"ids":["a"]},"serverContent":{"interrupted":true}}
{"serverContent":{"turnComplete":true,"interactionStatus":"IN_PROGRESS"},"usageMetadata":{"promptTokenCount":3}}
{"sessionResumptionUpdate":{"newHandle":"h","resumable":true},"goAway":{"timeLeft":"50s"}}`, true)
	f.Add(`{"serverContent":{"generationComplete":true,"modelTurn":{"parts":[{"functionCall":{"id":""}}]}}}`, false)
	sink := conntest.Sink(f)
	f.Fuzz(func(t *testing.T, script string, hold bool) {
		c := newConn(t.Context(), dialer{}, modelNamed("extended-thinking"), map[bool]protocol.CallMode{true: protocol.ModeHold, false: protocol.ModeHandsFree}[hold])
		c.socket = sink
		if hold {
			must.Code(t, c.BeginHold("hold"), "")
			must.Code(t, c.EndHold(), "")
		}
		for line := range strings.Lines(script) {
			message, err := parse([]byte(line))
			if err == nil {
				c.Lock()
				err = c.handle(message)
				c.Unlock()
			}
			if err != nil {
				must.Code(t, err, notices.LiveProtocolUnsupported)
			}
		}
		c.Fail(notices.LiveNetwork.Err())
		conntest.Drain(t, c.Events())
	})
}
