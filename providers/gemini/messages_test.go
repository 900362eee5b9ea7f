package gemini

import (
	"testing"

	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

const wordsMessage = `{"serverContent":{"inputTranscription":{"text":"%s"}}}`

func parseError(message []byte) error {
	_, err := parse(message)
	return err
}

func TestMessagesAtTheirBounds(t *testing.T) {
	conntest.CheckBounds(t, parseError,
		conntest.Bound{Message: wordsMessage, Filler: "x", Most: transport.MaxText},
		conntest.Bound{Message: `{"toolCall":{"functionCalls":[{"id":"a","args":{"a":"%s"}}]}}`, Filler: "x", Most: transport.MaxArguments - len(`{"a":""}`)},
		conntest.Bound{Message: `{"toolCall":{"functionCalls":[%s{"id":"a"}]}}`, Filler: `{"id":"b"},`, Most: transport.MaxCalls - 1},
		conntest.Bound{Message: `{"toolCall":{"functionCalls":[{"id":"%s"}]}}`, Filler: "x", Most: transport.MaxID},
	)
}
