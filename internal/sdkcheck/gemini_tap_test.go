package sdkcheck

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
)

// geminiTap stands between a client and a server, and keeps what each has said.
type geminiTap struct {
	url string

	mu             sync.Mutex
	client, server [][]byte
}

func tapGemini(t *testing.T, endpoint string) *geminiTap {
	tap := &geminiTap{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		far, _, err := websocket.DefaultDialer.Dial(endpoint+r.URL.RequestURI(), http.Header{"X-Goog-Api-Key": r.Header["X-Goog-Api-Key"]})
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		near, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			far.Close()
			return
		}
		go tap.relay(far, near, &tap.server)
		tap.relay(near, far, &tap.client)
	}))
	t.Cleanup(listener.Close)
	tap.url = "ws" + strings.TrimPrefix(listener.URL, "http")
	return tap
}

func (tap *geminiTap) relay(from, to *websocket.Conn, kept *[][]byte) {
	defer to.Close()
	for {
		kind, message, err := from.ReadMessage()
		if err != nil {
			return
		}
		tap.mu.Lock()
		*kept = append(*kept, message)
		tap.mu.Unlock()
		if to.WriteMessage(kind, message) != nil {
			return
		}
	}
}

func (tap *geminiTap) messages() (client, server [][]byte) {
	tap.mu.Lock()
	defer tap.mu.Unlock()
	return slices.Clone(tap.client), slices.Clone(tap.server)
}
