package transport

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"earshot/internal/notices"
)

const (
	maxQueued     = 24 << 20 // bytes waiting to be written: the longest hold fits
	maxKeptBuffer = 256 << 10
	closeGrace    = 500 * time.Millisecond
	pingsPerStall = 3
)

// Socket is a WebSocket that reports its first failure as a coded error, and notices a stall by pinging.
// One goroutine reads; any may send or close.
type Socket struct {
	// Header is the server's answer to the upgrade.
	Header http.Header

	conn      *websocket.Conn
	deadlines Deadlines
	log       *Log
	incoming  bytes.Buffer
	wake      chan struct{}
	written   chan struct{} // closed when the writer has gone

	mu    sync.Mutex
	queue []byte // messages, each after its length, so that sending allocates nothing
	cause error
}

func newSocket(conn *websocket.Conn, header http.Header, deadlines Deadlines, log *Log) *Socket {
	s := &Socket{Header: header, conn: conn, deadlines: deadlines, log: log, wake: make(chan struct{}, 1), written: make(chan struct{})}
	conn.SetPongHandler(func(string) error { return s.expectMore() })
	go s.write()
	return s
}

func (s *Socket) expectMore() error { return s.conn.SetReadDeadline(time.Now().Add(s.deadlines.Stall)) }

// Read returns the next text or binary message, which is valid until the next Read.
// After a close frame the error's Cause is a *Refusal.
func (s *Socket) Read() ([]byte, error) {
	if s.incoming.Cap() > maxKeptBuffer {
		s.incoming = bytes.Buffer{}
	}
	s.incoming.Reset()
	_ = s.expectMore() // a dead connection fails the read as well
	_, reader, err := s.conn.NextReader()
	if err == nil {
		_, err = s.incoming.ReadFrom(reader)
	}
	if err != nil {
		return nil, s.abort(s.explain(err))
	}
	return s.incoming.Bytes(), nil
}

// Send queues a copy of one text message, without blocking.
func (s *Socket) Send(message []byte) error {
	s.mu.Lock()
	if len(s.queue)+len(message) > maxQueued {
		s.mu.Unlock()
		return s.abort(notices.LiveNetwork.Errorf("the connection is too slow"))
	}
	defer s.mu.Unlock()
	if s.cause == nil {
		s.queue = append(binary.LittleEndian.AppendUint32(s.queue, uint32(len(message))), message...)
		s.wakeWriter()
	}
	// A failure is left for Read to report: the provider's explanation may still be unread.
	if errors.Is(s.cause, errHungUp) {
		return s.cause
	}
	return nil
}

// SendJSON is Send for a value.
func (s *Socket) SendJSON(value any) error {
	message, err := json.Marshal(value)
	if err != nil {
		return notices.Internal.Wrap(err)
	}
	return s.Send(message)
}

// Close gives queued messages half a second to leave, then disconnects. It unblocks Read. Closing twice is harmless.
func (s *Socket) Close() {
	_ = s.end(errHungUp)
	select {
	case <-s.written:
	case <-time.After(closeGrace):
	}
	s.disconnect()
	<-s.written
}

// disconnect goes below TLS, whose own farewell could block for seconds.
func (s *Socket) disconnect() {
	conn := s.conn.NetConn()
	for {
		layered, ok := conn.(interface{ NetConn() net.Conn })
		if !ok {
			conn.Close()
			return
		}
		conn = layered.NetConn()
	}
}

// end records the first cause and returns it.
func (s *Socket) end(cause error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cause == nil {
		s.cause = cause
	}
	s.wakeWriter()
	return s.cause
}

func (s *Socket) abort(cause error) error {
	defer s.disconnect()
	return s.end(cause)
}

func (s *Socket) wakeWriter() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Socket) write() {
	defer close(s.written)
	ping := time.NewTicker(s.deadlines.Stall / pingsPerStall)
	defer ping.Stop()
	var batch []byte
	for {
		var err error
		var ended bool
		select {
		case <-ping.C:
			err = s.writeFrame(websocket.PingMessage, nil)
		case <-s.wake:
			if cap(batch) > maxKeptBuffer {
				batch = nil
			}
			s.mu.Lock()
			batch, s.queue, ended = s.queue, batch[:0], s.cause != nil
			s.mu.Unlock()
			err = s.writeBatch(batch, ping.C)
		}
		if ended {
			_ = s.writeFrame(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
			return
		}
		if err != nil {
			// A broken connection fails the reader too, after it has read the provider's last words.
			if isTimeout(err) {
				_ = s.abort(s.explain(err))
			}
			return
		}
	}
}

// writeBatch keeps pinging, so that a long backlog on a slow line is not taken for a stall.
func (s *Socket) writeBatch(batch []byte, ping <-chan time.Time) (err error) {
	for len(batch) > 0 && err == nil {
		select {
		case <-ping:
			err = s.writeFrame(websocket.PingMessage, nil)
		default:
			end := 4 + int(binary.LittleEndian.Uint32(batch))
			err = s.writeFrame(websocket.TextMessage, batch[4:end])
			batch = batch[end:]
		}
	}
	return err
}

func (s *Socket) writeFrame(kind int, payload []byte) error {
	_ = s.conn.SetWriteDeadline(time.Now().Add(s.deadlines.Stall)) // only stores the time
	return s.conn.WriteMessage(kind, payload)
}

func (s *Socket) explain(err error) error {
	if frame, ok := errors.AsType[*websocket.CloseError](err); ok && frame.Code != websocket.CloseAbnormalClosure {
		if frame.Code != websocket.CloseNormalClosure || frame.Text != "" { // or else it only answers our own
			s.log.Words(fmt.Sprintf("provider closed the connection with code %d", frame.Code), frame.Text)
		}
		code := notices.LiveNetwork
		switch frame.Code {
		case websocket.CloseProtocolError, websocket.CloseUnsupportedData, websocket.CloseInvalidFramePayloadData,
			websocket.ClosePolicyViolation, websocket.CloseMessageTooBig:
			code = notices.LiveProtocolUnsupported
		}
		return Sharpen(code, frame.Text).Causef(&Refusal{Status: frame.Code, Words: s.log.Redact(frame.Text)}, "close code %d", frame.Code)
	}
	switch {
	case errors.Is(err, websocket.ErrReadLimit):
		return Oversized()
	case isTimeout(err):
		return notices.LiveNetwork.Errorf("the server stopped answering")
	default:
		return notices.LiveNetwork.Wrap(err)
	}
}

func isTimeout(err error) bool {
	failure, ok := errors.AsType[net.Error](err)
	return ok && failure.Timeout()
}
