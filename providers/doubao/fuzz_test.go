package doubao

import (
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/test/testkit/must"
)

// FuzzServerEvents takes one event a line. An empty line is the user's interruption.
func FuzzServerEvents(f *testing.F) {
	f.Add(`{"type":"conversation.item.input_audio_transcription.started","item_id":"q"}
{"type":"conversation.item.input_audio_transcription.delta","item_id":"q","delta":"发"}
{"type":"conversation.item.input_audio_transcription.completed","item_id":"q","text":"发送"}
{"type":"response.output_text.delta","response_id":"r","delta":"好"}
{"type":"response.output_audio.started","tts_type":"chat_tts_text"}
{"type":"response.output_audio.delta","delta":"AAA="}

{"type":"response.canceled","response_id":"r"}
{"type":"response.function_call_arguments.done","items":[{"call_id":"a","name":"submit","arguments":"{}"}]}
{"type":"response.done","response":{"usage":{"input_tokens":3}}}`, false)
	f.Add(`{"type":"error","error":{"code":45000000,"message":"no"}}`, true)
	sink := conntest.Sink(f)
	f.Fuzz(func(t *testing.T, script string, hold bool) {
		c := offline(t, sink, map[bool]protocol.CallMode{true: protocol.ModeHold, false: protocol.ModeHandsFree}[hold])
		if hold {
			must.Code(t, c.BeginHold("hold"), "")
		}
		for line := range strings.Lines(script) {
			event, err := parse([]byte(line))
			switch {
			case line == "\n":
				_ = c.Interrupt(providers.Heard{}) // a very long script overflows the stream
			case err != nil:
				must.Code(t, err, notices.LiveProtocolUnsupported)
			case event.Type == failure:
				must.Equal(t, notices.AsError(explain([]byte(line), c.log)).Detail, "")
			default:
				_ = c.Step(func() error { return c.handle(event) })
			}
		}
		c.Fail(notices.LiveNetwork.Err())
		conntest.Drain(t, c.Events())
	})
}
