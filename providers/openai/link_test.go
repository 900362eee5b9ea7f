package openai

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
)

// frameSender returns a function that sends 20 ms, and waits until a server that allocates nothing has some of it.
func frameSender(t testing.TB) func() {
	arrived := make(chan struct{}, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for buffer := make([]byte, 1<<16); err == nil; {
			_, err = io.ReadAtLeast(conn.NetConn(), buffer, 1000)
			select {
			case arrived <- struct{}{}:
			default:
			}
		}
	}))
	t.Cleanup(server.Close)
	endpoint, err := providers.CheckEndpoint(server.URL, false)
	must.Code(t, err, "")
	log := transport.NewLog("sink")
	socket, err := transport.Dial(t.Context(), transport.Target{URL: endpoint, Log: log})
	must.Code(t, err, "")
	c := newConn(newSocketLink(socket), &provider{vendor: openAI}, providers.Setup{Mode: protocol.ModeHandsFree}, transport.DeadlinesOf(t.Context()), log)
	t.Cleanup(func() { c.Close() })
	frame := loud(20 * time.Millisecond)
	return func() {
		if err := c.SendAudio(frame); err != nil {
			t.Fatal(err)
		}
		<-arrived
	}
}

func TestSendingAudioAllocatesNothingOfOurs(t *testing.T) {
	const gorillas = 1 // its writer for each message
	if n := testing.AllocsPerRun(200, frameSender(t)); n > gorillas {
		t.Errorf("%v allocations a frame", n)
	}
}
