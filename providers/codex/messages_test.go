package codex

import (
	"testing"

	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

const wordsMessage = `{"type":"input_transcript.added","item":{"text":"%s"}}`

func parseError(message []byte) error {
	_, err := parse(message)
	return err
}

func TestMessagesAtTheirBounds(t *testing.T) {
	conntest.CheckBounds(t, parseError,
		conntest.Bound{Message: wordsMessage, Filler: "x", Most: transport.MaxText},
		conntest.Bound{Message: `{"type":"turn.done","turn":{"id":"%s"}}`, Filler: "x", Most: transport.MaxID},
	)
}
