// Package chatmodel is a scripted text model behind a strict OpenAI-compatible chat server.
package chatmodel

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

const patience = time.Minute

// Model hands each request to the test.
type Model struct {
	*httptest.Server
	t     testing.TB
	asked chan *Exchange
}

// Exchange is a request that waits for its answer.
type Exchange struct {
	Request
	events chan string
	status chan int
	// Gone is closed once the client has hung up or has been answered.
	Gone <-chan struct{}
}

// Start runs a model until the test ends.
func Start(t testing.TB) *Model {
	m := &Model{t: t, asked: make(chan *Exchange, 64)}
	m.Server = httptest.NewServer(http.HandlerFunc(m.serve))
	t.Cleanup(m.Stop)
	return m
}

// Stop is the server going away.
func (m *Model) Stop() {
	_ = m.Listener.Close()
	m.CloseClientConnections()
	m.Close()
}

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	asked, err := ReadRequest(r)
	if err != nil {
		m.t.Errorf("the chat server refuses %+v: %v", asked, err)
		return
	}
	e := &Exchange{asked, make(chan string, 1024), make(chan int, 1), r.Context().Done()}
	m.asked <- e
	for event := ""; event != Done; {
		select {
		case event = <-e.events:
			Write(w, event)
		case status := <-e.status:
			w.WriteHeader(status)
			return
		case <-e.Gone:
			return
		}
	}
}

// Next waits for a request.
func (m *Model) Next() *Exchange {
	m.t.Helper()
	select {
	case e := <-m.asked:
		return e
	case <-time.After(patience):
		m.t.Fatal("the model was not asked")
		return nil
	}
}

// Send adds events to the answer.
func (e *Exchange) Send(events ...string) {
	for _, event := range events {
		e.events <- event
	}
}

// Reply answers with a text.
func (e *Exchange) Reply(text string) { e.Send(Text(text), Finish("stop"), Done) }

// CallTool answers with one call. Its id is the same every time, as with some servers.
func (e *Exchange) CallTool(name, arguments string) {
	e.Send(append(Call(0, "call_0", name, []byte(arguments)), Finish("tool_calls"), Done)...)
}

// Refuse answers with an HTTP status.
func (e *Exchange) Refuse(status int) { e.status <- status }
