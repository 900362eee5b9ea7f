package openai

import (
	"bytes"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

// FuzzServerEvents plays lines of anything to a call, with the user's moves between them.
func FuzzServerEvents(f *testing.F) {
	for variant := range uint8(8) {
		f.Add(variant, []byte(`{"type":"input_audio_buffer.speech_started","item_id":"i"}
{"type":"input_audio_buffer.committed","item_id":"i"}
{"type":"conversation.item.input_audio_transcription.delta","item_id":"i","delta":"a"}
{"type":"response.audio.delta","response_id":"r","item_id":"s","delta":"AAA="}
{"type":"response.text.delta","response_id":"r","delta":"b"}
{"type":"error","error":{"code":"conversation_already_has_active_response"}}
{"type":"response.done","response":{"id":"r","status":"completed","output":[{"call_id":"c"}],"usage":{"input_tokens":1}}}
{"type":"conversation.item.input_audio_transcription.completed","item_id":"i","transcript":"ab"}
{"type":`))
	}
	f.Fuzz(func(t *testing.T, variant uint8, lines []byte) {
		mode := []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree}[variant%2]
		c := newConn(new(script), &provider{vendor: []vendor{openAI, xAI, speechToSpeech, {ownRecogniser: true}}[variant/2%4]}, providers.Setup{Mode: mode}, transport.DeadlinesOf(t.Context()), transport.NewLog("fuzz"))
		defer c.Close()
		if mode == protocol.ModeHold {
			_, _ = c.BeginHold("hold"), c.SendAudio(loud(time.Second))
		}
		moves := []func() error{c.EndHold, func() error { return c.Announce("Done.") }, func() error { return c.Interrupt(providers.Heard{Item: "s"}) }}
		for line := range bytes.Lines(lines[:min(len(lines), 1<<15)]) {
			_ = c.Step(func() error {
				event, err := parseEvent(line)
				if err != nil {
					return err
				}
				return c.handle(event)
			})
			if err := moves[len(line)%len(moves)](); notices.CodeOf(err) == notices.Internal {
				t.Fatal(err)
			}
		}
		c.Fail(transport.Malformed())
		conntest.Drain(t, c.Events())
	})
}
