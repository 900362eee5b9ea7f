package voicelab

import (
	"io"
	"net/http"
)

// Body reads a whole request, which must come before Admit, or a client that leaves is not noticed.
// It aborts the handler if the client has left already: half a request is no breach of the protocol.
func Body(r *http.Request) []byte {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	return body
}
