package voicelab

import (
	"bytes"
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/gorilla/websocket"
)

// OversizedBytes is the size of an Oversized message: more than any adapter accepts.
const OversizedBytes = 17 << 20

// Socket is the server's end of a WebSocket. Writes are queued in order, so they are safe under the line's lock.
type Socket struct {
	// Binary sends JSON in binary frames.
	Binary bool

	server  *Server
	conn    *websocket.Conn
	writes  chan func()
	done    chan struct{}
	stalled atomic.Bool
}

// Upgrade accepts a WebSocket, or aborts the handler. The caller must go on to Serve.
func (s *Server) Upgrade(w http.ResponseWriter, r *http.Request) *Socket {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, w.Header())
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	socket := &Socket{server: s, conn: conn, writes: make(chan func(), 1<<14), done: make(chan struct{})}
	pong := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		socket.pauseIfStalled()
		return pong(data)
	})
	return socket
}

// Serve passes each of the client's messages to handle, until the connection or the test ends.
func (s *Socket) Serve(handle func(message []byte)) {
	defer close(s.done)
	go func() {
		defer s.conn.Close()
		select {
		case <-s.done:
		case <-s.server.stopped:
		}
	}()
	go func() {
		for {
			select {
			case write := <-s.writes:
				write()
			case <-s.done:
				return
			}
		}
	}()
	for {
		kind, message, err := s.conn.ReadMessage()
		if err != nil {
			return
		}
		s.pauseIfStalled()
		if kind != websocket.TextMessage {
			s.server.Violation("the client sent a binary frame")
		}
		handle(message)
	}
}

func (s *Socket) pauseIfStalled() {
	if s.stalled.Load() {
		<-s.server.stopped
	}
}

func (s *Socket) queue(write func()) {
	if s.stalled.Load() {
		return
	}
	select {
	case s.writes <- write:
	case <-s.done:
	}
}

// Send writes value as JSON.
func (s *Socket) Send(value any) {
	message, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	s.SendRaw(message)
}

// SendRaw writes one message as it is.
func (s *Socket) SendRaw(message []byte) {
	kind := websocket.TextMessage
	if s.Binary {
		kind = websocket.BinaryMessage
	}
	s.queue(func() { _ = s.conn.WriteMessage(kind, message) }) // the client may have gone
}

// Close sends a close frame. The client's answer to it ends Serve.
func (s *Socket) Close(code int, reason string) {
	s.queue(func() { _ = s.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason)) })
}

// Leave is a Drop that lets what was sent arrive. Closing with input unread would reset the connection, and lose it.
func (s *Socket) Leave() {
	s.queue(func() { _ = s.conn.NetConn().(*net.TCPConn).CloseWrite() }) // the client may have gone
}

// Break plays Malformed, Oversized, Stall or Drop. A stalled server never learns that the call has ended.
func (s *Socket) Break(fault Fault) {
	switch fault {
	case Malformed:
		s.SendRaw([]byte(`{"type":"` + ErrorText))
	case Oversized:
		s.SendRaw([]byte(`{"note":"` + ErrorText + strings.Repeat(" ", OversizedBytes) + `"}`))
	case Stall:
		s.stalled.Store(true)
	case Drop:
		s.queue(func() { s.conn.Close() })
	default:
		panic("voicelab: the dialect must play " + fault)
	}
}

// DecodeStrictly decodes JSON into a struct, and refuses fields that the struct lacks.
func DecodeStrictly(message []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
