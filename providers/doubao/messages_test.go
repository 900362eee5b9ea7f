package doubao

import (
	"testing"

	"earshot/providers/internal/conntest"
	"earshot/providers/internal/wire"
)

const wordsMessage = `{"type":"conversation.item.input_audio_transcription.completed","text":"%s"}`

func parseError(message []byte) error {
	_, err := parse(message)
	return err
}

func TestMessagesAtTheirBounds(t *testing.T) {
	conntest.CheckBounds(t, parseError,
		conntest.Bound{Message: wordsMessage, Filler: "x", Most: wire.MaxText},
		conntest.Bound{Message: `{"type":"response.function_call_arguments.done","items":[{"call_id":"a","arguments":"%s"}]}`, Filler: "x", Most: wire.MaxArguments},
		conntest.Bound{Message: `{"type":"response.function_call_arguments.done","items":[%s{"call_id":"a"}]}`, Filler: `{"call_id":"b"},`, Most: wire.MaxCalls - 1},
		conntest.Bound{Message: `{"type":"response.done","response_id":"%s"}`, Filler: "x", Most: wire.MaxID},
	)
}
