package doubao

import (
	"testing"

	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

const wordsMessage = `{"type":"conversation.item.input_audio_transcription.completed","text":"%s"}`

func parseError(message []byte) error {
	_, err := parse(message)
	return err
}

func TestMessagesAtTheirBounds(t *testing.T) {
	conntest.CheckBounds(t, parseError,
		conntest.Bound{Message: wordsMessage, Filler: "x", Most: transport.MaxText},
		conntest.Bound{Message: `{"type":"response.function_call_arguments.done","items":[{"call_id":"a","arguments":"%s"}]}`, Filler: "x", Most: transport.MaxArguments},
		conntest.Bound{Message: `{"type":"response.function_call_arguments.done","items":[%s{"call_id":"a"}]}`, Filler: `{"call_id":"b"},`, Most: transport.MaxCalls - 1},
		conntest.Bound{Message: `{"type":"response.done","response_id":"%s"}`, Filler: "x", Most: transport.MaxID},
	)
}
