package sdkcheck

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
)

// tap stands between a client and a server, and keeps what each has said.
type tap struct {
	url string

	mu             sync.Mutex
	client, server [][]byte
}

func newTap(t *testing.T, endpoint string) *tap {
	tapped := &tap{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := r.Header.Clone()
		maps.DeleteFunc(header, func(name string, _ []string) bool {
			return name == "Upgrade" || name == "Connection" || strings.HasPrefix(name, "Sec-Websocket")
		})
		far, _, err := websocket.DefaultDialer.Dial(endpoint+r.URL.RequestURI(), header)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		near, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			far.Close()
			return
		}
		go tapped.relay(far, near, &tapped.server)
		tapped.relay(near, far, &tapped.client)
	}))
	t.Cleanup(listener.Close)
	tapped.url = "ws" + strings.TrimPrefix(listener.URL, "http")
	return tapped
}

func (p *tap) relay(from, to *websocket.Conn, kept *[][]byte) {
	defer to.Close()
	for {
		kind, message, err := from.ReadMessage()
		if err != nil {
			return
		}
		p.mu.Lock()
		*kept = append(*kept, message)
		p.mu.Unlock()
		if to.WriteMessage(kind, message) != nil {
			return
		}
	}
}

func (p *tap) messages() (client, server [][]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.client), slices.Clone(p.server)
}
