package openai

import (
	"testing"

	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
)

func parseError(message []byte) error {
	_, err := parseEvent(message)
	return err
}

func TestMessagesAtTheirBounds(t *testing.T) {
	conntest.CheckBounds(t, parseError,
		conntest.Bound{Message: `{"type":"response.done","response":{"output":[{"arguments":"%s"}]}}`, Filler: "x", Most: transport.MaxArguments},
		conntest.Bound{Message: `{"type":"response.done","response":{"id":"%s"}}`, Filler: "x", Most: transport.MaxID},
	)
}
