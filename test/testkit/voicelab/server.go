package voicelab

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

// Patience is how long a test waits for the client before it fails.
const Patience = time.Minute

// Server is one dialect's provider, on loopback until the test ends.
type Server struct {
	Dialect Dialect
	Binding Binding
	URL     string // http://127.0.0.1:port
	T       testing.TB

	ready    chan *Call
	stopped  chan struct{}
	handlers sync.WaitGroup

	mu       sync.Mutex
	refusal  Fault
	held     chan struct{}
	attempts int
}

// Start runs a server.
func Start(t testing.TB, dialect Dialect) *Server {
	t.Helper()
	listener := httptest.NewUnstartedServer(nil)
	s := &Server{Dialect: dialect, URL: "http://" + listener.Listener.Addr().String(), T: t, ready: make(chan *Call, 256), stopped: make(chan struct{})}
	handler, binding := dialect.Mount(s)
	s.Binding = binding
	listener.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.handlers.Add(1)
		defer s.handlers.Done()
		if !s.refuseAsGateway(w, r) {
			handler.ServeHTTP(w, r)
		}
	})
	listener.Start()
	t.Cleanup(func() {
		close(s.stopped)
		listener.Close()
		s.handlers.Wait()
	})
	return s
}

// Accept waits for the next call whose handshake is complete.
func (s *Server) Accept() *Call {
	s.T.Helper()
	select {
	case call := <-s.ready:
		return call
	case <-time.After(Patience):
		s.T.Fatalf("%s: no call came", s.Dialect.Name)
		return nil
	}
}

// Attempts counts the connections tried so far, refused and held ones included.
func (s *Server) Attempts() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.attempts
}

// Refuse makes every new connection fail with a handshake fault, until it is called with "".
func (s *Server) Refuse(fault Fault) {
	s.T.Helper()
	if fault != "" && (!fault.AtHandshake() || !s.Dialect.Plays(fault)) {
		s.T.Fatalf("%s cannot refuse a call with %q", s.Dialect.Name, fault)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusal = fault
}

func (s *Server) refuseAsGateway(w http.ResponseWriter, r *http.Request) bool {
	s.mu.Lock()
	status := gatewayStatus[s.refusal]
	s.mu.Unlock()
	if status == 0 {
		return false
	}
	s.Admit(r)
	w.Header().Set("Location", s.URL+r.URL.Path) // a client that follows it shows in Attempts
	http.Error(w, ErrorText, status)
	return true
}

// HoldHandshake leaves new connections unanswered until release is called, from any goroutine.
func (s *Server) HoldHandshake() (release func()) {
	held := make(chan struct{})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = held
	return sync.OnceFunc(func() { close(held) })
}

// Admit is a handler's first step. It waits while the handshake is held, then returns the fault to play, if any.
// If the client or the test has gone meanwhile, it aborts the handler.
func (s *Server) Admit(r *http.Request) Fault {
	s.mu.Lock()
	s.attempts++
	held, refusal := s.held, s.refusal
	s.mu.Unlock()
	if held != nil {
		select {
		case <-held:
		case <-r.Context().Done():
			panic(http.ErrAbortHandler)
		case <-s.stopped:
			panic(http.ErrAbortHandler)
		}
	}
	return refusal
}

// Stopped is closed when the test ends. Handlers must return then; the server waits for them.
func (s *Server) Stopped() <-chan struct{} { return s.stopped }

// Violation fails the test because the client broke the protocol.
func (s *Server) Violation(format string, args ...any) {
	s.T.Errorf("protocol violation on "+s.Dialect.Name+": "+format, args...)
}
