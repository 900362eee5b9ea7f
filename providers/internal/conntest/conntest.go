// Package conntest puts an adapter in front of its dialect's server, for tests of what only that dialect does.
package conntest

import (
	"errors"
	"flag"
	"log/slog"
	"net/http"
	"net/url"
	"testing"
	"time"

	"go.uber.org/goleak"

	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

// Main is a TestMain. The tests mostly wait, so more run at once than there are cores.
func Main(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // the testing package has defined it
	slog.SetDefault(slog.New(slog.DiscardHandler))
	flag.Parse()
	if flag.Lookup("test.fuzz").Value.String() != "" {
		m.Run() // the fuzzing engine leaves a goroutine of its own
		return
	}
	goleak.VerifyTestMain(m)
}

// Rig is one call. Its events are read only by Next.
type Rig struct {
	*testing.T
	Conn   providers.Conn
	Server *voicelab.Server
	Call   *voicelab.Call
	read   []providers.Event
}

// Dial starts a call, which ends with the test.
func Dial(t *testing.T, server *voicelab.Server, provider providers.Provider, setup providers.Setup) *Rig {
	t.Helper()
	conn, err := provider.Dial(t.Context(), setup)
	must.Code(t, err, "")
	t.Cleanup(func() { conn.Close() })
	return &Rig{T: t, Conn: conn, Server: server, Call: server.Accept()}
}

// OK stops the test on any error.
func (r *Rig) OK(errs ...error) {
	r.Helper()
	must.Code(r, errors.Join(errs...), "")
}

// Hold says pcm in one press of the talk key.
func (r *Rig) Hold(id string, pcm []int16) {
	r.Helper()
	r.OK(r.Conn.BeginHold(id), r.Conn.SendAudio(pcm), r.Conn.EndHold())
}

// Next reads up to the next event of a type that passes every test.
func Next[E providers.Event](r *Rig, tests ...func(E) bool) (found E) {
	r.Helper()
	timeout := time.After(voicelab.Patience)
	for {
		select {
		case event, open := <-r.Conn.Events():
			if !open {
				r.Fatalf("the call ended before a %T: %+v", found, r.read[len(r.read)-1])
			}
			r.read = append(r.read, event)
			e, matches := event.(E)
			for _, test := range tests {
				matches = matches && test(e)
			}
			if matches {
				return e
			}
		case <-timeout:
			r.Fatalf("timed out waiting for a %T; transcripts: %+v", found, Read[providers.Transcript](r))
		}
	}
}

// Read returns the events of a type that Next has passed or returned.
func Read[E providers.Event](r *Rig) (found []E) {
	for _, event := range r.read {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

// Final returns an utterance's final transcript, past or future.
func (r *Rig) Final(utterance string) providers.Transcript {
	r.Helper()
	ends := func(e providers.Transcript) bool { return e.Final && e.Utterance == utterance }
	for _, e := range Read[providers.Transcript](r) {
		if ends(e) {
			return e
		}
	}
	return Next(r, ends)
}

// Eventually waits for a condition that no event reports.
func (r *Rig) Eventually(what string, met func() bool) {
	r.Helper()
	for giveUp := time.Now().Add(voicelab.Patience); !met(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			r.Fatalf("timed out waiting for %s", what)
		}
	}
}

// Sink returns a socket that drops what it is sent, at no cost.
func Sink(t testing.TB) *transport.Socket {
	t.Helper()
	served := make(chan struct{})
	server := voicelab.Start(t, voicelab.Dialect{Mount: func(s *voicelab.Server) (http.Handler, voicelab.Binding) {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer close(served)
			s.Upgrade(w, r).Serve(func([]byte) {})
		}), voicelab.Binding{}
	}})
	address, err := url.Parse(server.URL)
	must.Code(t, err, "")
	socket, err := transport.Dial(t.Context(), transport.Target{URL: address, Log: transport.NewLog("sink")})
	must.Code(t, err, "")
	socket.Close()
	<-served // or its allocations would count as the test's
	return socket
}

// Drain reads the events of a stream that has ended, and checks that each reply and utterance ends at most once.
func Drain(t *testing.T, events <-chan providers.Event) {
	t.Helper()
	ended := map[string]bool{}
	for event := range events {
		id, last := "", false
		switch e := event.(type) {
		case providers.Transcript:
			id, last = e.Utterance, e.Final
		case providers.ReplyAudio:
			id = e.Reply
		case providers.ReplyText:
			id = e.Reply
		case providers.ReplyDone:
			id, last = e.Reply, true
		}
		if ended[id] {
			t.Errorf("a %T came after the end of %s", event, id)
		}
		ended[id] = last
	}
}
